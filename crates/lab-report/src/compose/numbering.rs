//! Numbers a chapter's figures, tables, listings and runs, once its content is known.

use std::collections::HashMap;

use lab_course::Layout;
use lab_kit::Lang;

use crate::document::{Block, Section};

struct Numbering<'a> {
    /// What comes before each number, such as `4-`.
    prefix: String,
    counts: HashMap<&'static str, usize>,
    layout: &'a Layout,
    lang: Lang,
}

/// Turns each title into a caption such as `Table 4-2. Modules`. Chapters that have no number share
/// one count, and an appendix takes its letter from its sections.
pub(super) fn number<'a>(
    chapters: impl Iterator<Item = &'a mut Section>,
    layout: &Layout,
    lang: Lang,
) {
    let mut all: HashMap<String, Numbering> = HashMap::new();
    for chapter in chapters {
        let number = &chapter.sections.first().unwrap_or(chapter).number;
        let number = number.split('.').next().filter(|number| !number.is_empty());
        let prefix = number.map_or(String::new(), |number| format!("{number}-"));
        let counts = HashMap::new();
        let numbering = all.entry(prefix.clone()).or_insert(Numbering {
            prefix,
            counts,
            layout,
            lang,
        });
        numbering.blocks(&mut chapter.blocks);
        for section in &mut chapter.sections {
            numbering.blocks(&mut section.blocks);
        }
    }
}

impl Numbering<'_> {
    fn blocks(&mut self, blocks: &mut [Block]) {
        let lang = self.lang;
        for block in blocks {
            match block {
                Block::List(list) => list.items.iter_mut().for_each(|item| self.blocks(item)),
                Block::Table(table) if !table.caption.is_empty() => {
                    self.caption(lang.pick("Table", "表"), &mut table.caption);
                }
                Block::Listing(listing) if !listing.caption.is_empty() => {
                    let kind = match listing.is_run() {
                        true => lang.pick("Run", "运行记录"),
                        false => lang.pick("Listing", "代码"),
                    };
                    self.caption(kind, &mut listing.caption[0].text);
                }
                Block::Figure(figure) => {
                    let number = self.caption(lang.pick("Figure", "图"), &mut figure.caption);
                    // The name includes a checksum, so that a new report never overwrites an older
                    // report's figures.
                    figure.name = format!("figure-{number}-{:08x}", crc32fast::hash(&figure.bytes));
                    figure.shrink_to_fit(self.layout);
                }
                _ => {}
            }
        }
    }

    /// Puts the next number in front of `title`, and returns that number.
    fn caption(&mut self, kind: &'static str, title: &mut String) -> String {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        let number = format!("{}{count}", self.prefix);
        *title = format!("{kind} {number}{}{title}", self.lang.pick(". ", "　"));
        number
    }
}
