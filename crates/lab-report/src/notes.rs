//! What a student has written for their report.

use std::path::{Path, PathBuf};

use imagesize::ImageType;
use itertools::Itertools;
use lab_course::{NOTES, Part, ReportRules, disk};
use lab_kit::cli::Failure;
use lab_kit::{Lang, Text, text};
use percent_encoding::percent_decode_str;

use crate::document::{Block, Figure};
use crate::prose;

const MOST_MIB: u64 = 1;
const MOST_PICTURE_MIB: u64 = 20;

/// One notes file, which need not exist.
#[derive(Debug, Default)]
pub struct Notes {
    /// Its path within the student's folder.
    shown: String,
    /// Under `None` is what stands before any heading that we know.
    sections: Vec<(Option<Part>, Vec<Block>)>,
}

impl Notes {
    /// Reads the notes in `folder`, whose pictures must lie within the student's `root`.
    pub fn load(
        folder: &Path,
        root: &Path,
        rules: &ReportRules,
        lang: Lang,
    ) -> Result<Notes, Failure> {
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|error| disk::cannot_read(path, error))
        };
        let (folder, root) = (real(folder)?, real(root)?);
        // Windows hides the ending that Notepad adds.
        let names = [NOTES.to_owned(), format!("{NOTES}.txt")].map(|name| folder.join(name));
        let found = names.iter().find(|path| path.is_file());
        let within = found
            .unwrap_or(&names[0])
            .strip_prefix(&root)
            .unwrap_or(Path::new(NOTES));
        let shown = within.iter().map(|part| part.to_string_lossy()).join("/");
        let bytes = found.map_or(Ok(Vec::new()), |path| disk::read_at_most(path, MOST_MIB))?;

        let pictures = |path: &str, caption: &str| match picture(&folder, &root, path, caption) {
            Ok(figure) => Block::Figure(figure),
            Err(why) => {
                let why = why.get(lang);
                Block::gap(text!("The picture {path} {why}.", "图片 {path} {why}。").render(lang))
            }
        };
        let markdown = with_spaces_in_pictures(&disk::as_text(&bytes));
        let passages =
            prose::parse_with(&markdown, lang, &pictures).map_err(|why| why.in_file(&shown))?;

        let mut sections: Vec<(Option<Part>, Vec<Block>)> = vec![(None, Vec::new())];
        for passage in passages {
            let part = part_called(&passage.heading, rules);
            let is_first_title = passage.is_title && sections.len() == 1;
            let is_subheading = part.is_none() && !is_first_title && !passage.heading.is_empty();
            sections.extend(part.map(|part| (Some(part), Vec::new())));
            if let Some((_, blocks)) = sections.last_mut() {
                blocks.extend(is_subheading.then_some(Block::Subheading(passage.heading)));
                blocks.extend(passage.blocks);
            }
        }
        Ok(Notes { shown, sections })
    }

    /// Takes out what stands under the heading of `part`, or for `None` before any.
    pub(crate) fn take(&mut self, part: Option<&Part>) -> Vec<Block> {
        let taken = self
            .sections
            .extract_if(.., |(own, _)| own.as_ref() == part);
        taken.flat_map(|(_, blocks)| blocks).collect()
    }

    /// The same for a part that must be written, with a gap if it is not.
    pub(crate) fn take_or_gap(&mut self, part: &Part, lang: Lang) -> Vec<Block> {
        let mut blocks = self.take(Some(part));
        if blocks
            .iter()
            .all(|block| matches!(block, Block::Subheading(_)))
        {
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

    /// A warning for each passage that has not been taken, and so is in no report.
    pub(crate) fn left_over(&self, lang: Lang) -> impl Iterator<Item = String> {
        let written = self
            .sections
            .iter()
            .filter(|(_, blocks)| !blocks.is_empty());
        written.map(move |(part, _)| {
            let (file, heading) = (&self.shown, part.as_ref().map(|part| part.heading(lang)));
            match heading {
                Some(heading) => text!(
                    "{file}: what stands under “{heading}” is left out, since the report has no such section for this file.",
                    "{file}：报告中没有与“{heading}”对应的章节，这部分内容未予采用。",
                )
                .render(lang),
                None => text!(
                    "{file}: what stands before the first section's heading is left out.",
                    "{file}：第一个章节标题之前的内容未予采用。",
                )
                .render(lang),
            }
        })
    }
}

/// In either language, and whatever number the student has put before it.
fn part_called(heading: &str, rules: &ReportRules) -> Option<Part> {
    let bare = |text: &str| {
        let is_number = |c: char| c.is_numeric() || "一二三四五六七八九十".contains(c);
        let letters = text
            .chars()
            .filter(|c| c.is_alphanumeric())
            .skip_while(|&c| is_number(c));
        letters.collect::<String>().to_lowercase()
    };
    let wanted = Some(bare(heading)).filter(|it| !it.is_empty())?;
    let is_it = |part: &&Part| {
        let names = Lang::ALL.map(|lang| [part.heading(lang), rules.heading(part, lang)]);
        names.as_flattened().iter().any(|name| bare(name) == wanted)
    };
    rules.parts.iter().chain(&Part::KNOWN).find(is_it).cloned()
}

/// A screenshot's name has spaces, with which Markdown sees no picture unless they are in `<>`.
fn with_spaces_in_pictures(markdown: &str) -> String {
    let mut is_code = false;
    let mended = markdown.lines().map(|line| {
        is_code ^= line.trim_start().starts_with("```");
        let parts = line
            .trim_end()
            .strip_suffix(')')
            .and_then(|it| it.split_once("]("));
        match parts.filter(|(start, _)| !is_code && start.trim_start().starts_with("![")) {
            Some((start, path)) if !path.contains(['<', '"', ']']) => {
                format!("{start}](<{}>)", path.replace('\\', "/"))
            }
            _ => line.to_owned(),
        }
    });
    mended.map(|line| line + "\n").collect()
}

/// The error ends a sentence that starts with the picture's name.
fn picture(folder: &Path, root: &Path, path: &str, caption: &str) -> Result<Figure, Text> {
    let spellings = [path.into(), percent_decode_str(path).decode_utf8_lossy()];
    let mut found = spellings
        .iter()
        .flat_map(|it| folder.join(it.replace('\\', "/")).canonicalize());
    let file: PathBuf = found
        .find(|file| file.starts_with(root) && file.is_file())
        .ok_or(Text::new(
            "is not in your folder; put it beside the notes",
            "不在你的文件夹中，请把它放到 notes.md 旁边",
        ))?;
    let bytes = disk::read_at_most(&file, MOST_PICTURE_MIB).map_err(|_| {
        Text::new(
            "cannot be read, or is over 20 MiB",
            "无法读取，或者超过了 20 MiB",
        )
    })?;
    let unfit = Text::new(
        "is no PNG, JPEG or GIF; save it as one",
        "不是 PNG、JPEG 或 GIF 格式，请另存为其中之一",
    );
    let format = match imagesize::image_type(&bytes) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpeg",
        Ok(ImageType::Gif) => "gif",
        _ => return Err(unfit),
    };
    let size = imagesize::blob_size(&bytes)
        .ok()
        .filter(|size| size.width > 0 && size.height > 0);
    let size = size
        .map(|size| (size.width as f64, size.height as f64))
        .ok_or(unfit)?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Figure::new(
        if caption.is_empty() { &stem } else { caption },
        format,
        bytes,
        size,
    ))
}
