//! What a student has written for their report.

mod habits;
mod headings;
pub(crate) mod picture;

use std::path::Path;

use lab_course::{Failure, NOTES, Part, ReportRules, disk};
use lab_kit::{Lang, text};

use crate::document::Block;
use crate::prose;
use headings::part_called;

const MOST_MIB: u64 = 1;

/// One notes file, which need not exist.
#[derive(Debug, Default)]
pub struct Notes {
    /// Its path within the student's folder.
    shown: String,
    /// The key is `None` for the text before the first known heading.
    sections: Vec<(Option<Part>, Vec<Block>)>,
    warnings: Vec<String>,
}

impl Notes {
    /// Reads the notes in `folder`, whose pictures must be inside the student's `root`. `given` is
    /// the template from `start`, which does not count as the student's text.
    pub fn load(
        folder: &Path,
        root: &Path,
        given: &str,
        rules: &ReportRules,
        lang: Lang,
    ) -> Result<Notes, Failure> {
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|error| disk::cannot_read(path, error))
        };
        let (folder, root) = (real(folder)?, real(root)?);
        // Windows hides the `.txt` extension that Notepad adds.
        let names = [NOTES.to_owned(), format!("{NOTES}.txt")].map(|name| folder.join(name));
        let found = names.iter().find(|path| path.is_file());
        let within = found
            .unwrap_or(&names[0])
            .strip_prefix(&root)
            .unwrap_or(Path::new(NOTES));
        let shown = disk::with_slashes(within);
        let bytes = found.map_or(Ok(Vec::new()), |path| disk::read_at_most(path, MOST_MIB))?;

        let pictures =
            |path: &str, caption: &str| match picture::load(&folder, &root, path, caption) {
                Ok(figure) => Block::Figure(figure),
                Err(why) => {
                    let why = why.get(lang);
                    let caption = match caption {
                        "" => String::new(),
                        _ => text!(" Its caption: {caption}", "图题：{caption}").render(lang),
                    };
                    let gap = text!(
                        "The picture {path} {why}.{caption}",
                        "图片 {path} {why}。{caption}"
                    );
                    Block::gap(gap.render(lang))
                }
            };
        let text = disk::as_text(&bytes);
        let warnings = habits::warnings(&text, given).into_iter();
        let warnings = warnings
            .map(|it| it.in_file(&shown).message(lang).to_owned())
            .collect();
        let markdown = habits::fixed(&text);
        let passages =
            prose::parse(&markdown, lang, Some(&pictures)).map_err(|why| why.in_file(&shown))?;

        let mut sections: Vec<(Option<Part>, Vec<Block>)> = vec![(None, Vec::new())];
        for passage in passages {
            let current = sections.last().and_then(|(part, _)| part.as_ref());
            let part = part_called(&passage.heading, current, rules);
            // The report has the exercise's title already.
            let is_given_title = passage.is_title
                && given
                    .lines()
                    .any(|line| line.strip_prefix("# ") == Some(&passage.heading));
            let is_subheading = part.is_none() && !is_given_title && !passage.heading.is_empty();
            sections.extend(part.map(|part| (Some(part), Vec::new())));
            if let Some((_, blocks)) = sections.last_mut() {
                blocks.extend(is_subheading.then_some(Block::Subheading(passage.heading)));
                blocks.extend(passage.blocks);
            }
        }
        Ok(Notes {
            shown,
            sections,
            warnings,
        })
    }

    /// Removes and returns the text under the heading of `part`. `None` means before any heading.
    pub(crate) fn take(&mut self, part: Option<&Part>) -> Vec<Block> {
        let taken = self
            .sections
            .extract_if(.., |(own, _)| own.as_ref() == part);
        taken.flat_map(|(_, blocks)| blocks).collect()
    }

    /// Whether there is nothing but subheadings under the heading of `part`.
    pub fn lacks(&self, part: &Part) -> bool {
        let own = self
            .sections
            .iter()
            .filter(|(own, _)| own.as_ref() == Some(part));
        let mut blocks = own.flat_map(|(_, blocks)| blocks);
        blocks.all(|block| matches!(block, Block::Subheading(_)))
    }

    /// Like `take`, for a part that is required. Adds a gap if it has not been written.
    pub(crate) fn take_or_gap(&mut self, part: &Part, lang: Lang) -> Vec<Block> {
        let is_lacking = self.lacks(part);
        let mut blocks = self.take(Some(part));
        if is_lacking {
            let file = &self.shown;
            blocks.push(Block::gap(match file.as_str() {
                "" => text!("Not written yet.", "尚未撰写。").render(lang),
                _ => text!(
                    "Not written yet (in {file}).",
                    "尚未撰写（请写在 {file} 中）。"
                )
                .render(lang),
            }));
        }
        blocks
    }

    /// Warnings about the file, including each passage that was not taken and so is not in the
    /// report.
    pub(crate) fn warnings(&self, lang: Lang) -> impl Iterator<Item = String> {
        let written = self
            .sections
            .iter()
            .filter(|(_, blocks)| !blocks.is_empty());
        let left_over = written.map(move |(part, _)| {
            let (file, heading) = (&self.shown, part.as_ref().map(|part| part.heading(lang)));
            match heading {
                Some(heading) => text!(
                    "{file}: the text under “{heading}” is left out, since the report has no such \
                     section for this file.",
                    "{file}：报告中没有与“{heading}”对应的章节，这部分内容未予采用。",
                )
                .render(lang),
                None => text!(
                    "{file}: the text before the first section's heading is left out.",
                    "{file}：第一个章节标题之前的内容未予采用。",
                )
                .render(lang),
            }
        });
        self.warnings.iter().cloned().chain(left_over)
    }
}
