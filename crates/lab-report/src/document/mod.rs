//! The document model: what the report says, independent of any file format.
//!
//! Every string is plain text in the right language. A writer only has to escape it and lay it
//! out.

mod figure;
mod listing;
mod photo;
mod piece;
mod span;
mod table;

use itertools::Itertools;
use lab_course::{Layout, Part};
use lab_kit::layout::width;
use serde::Serialize;

pub(crate) use figure::{Figure, Player};
pub(crate) use listing::{Colour, Line, Listing, Pane, Token};
pub(crate) use photo::Turn;
pub(crate) use piece::Piece;
pub(crate) use span::{Span, Style, plain_text, printable, printable_char};
pub(crate) use table::{Cell, Table};

/// In narrow characters: about three lines.
const LONGEST_LEAD_IN: usize = 200;

/// A whole report.
#[derive(Debug, Serialize)]
pub struct Document {
    /// `en` or `zh-CN`.
    pub(crate) language: &'static str,
    pub(crate) title: String,
    /// The text at the top of each printed page. Empty if there is none.
    pub(crate) header: String,
    pub(crate) layout: Layout,
    pub(crate) cover: Option<Cover>,
    /// The sections that come before the contents, and are not listed in them.
    pub(crate) front: Vec<Section>,
    pub(crate) contents_title: Option<String>,
    pub(crate) chapters: Vec<Section>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Cover {
    pub(crate) subtitle: String,
    /// Labels and values. An empty value is a line to fill in.
    pub(crate) fields: Vec<(String, String)>,
    pub(crate) result: Vec<Span>,
    pub(crate) logo: Option<Figure>,
}

/// A chapter, or one of a chapter's sections.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Section {
    /// What links point at: ASCII letters, digits and hyphens.
    pub(crate) id: String,
    /// `None` for an exercise's chapter, and for its source in the appendix.
    #[serde(skip)]
    pub(crate) part: Option<Part>,
    /// Such as `4.2`, or empty.
    pub(crate) number: String,
    pub(crate) title: String,
    pub(crate) blocks: Vec<Block>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "body", rename_all = "snake_case")]
pub(crate) enum Block {
    /// A heading that has no number and is not in the contents.
    Subheading(String),
    Paragraph(Vec<Span>),
    List(List),
    /// Numbered `[1]`, `[2]` and so on.
    References(Vec<String>),
    Table(Table),
    Listing(Listing),
    Figure(Figure),
    Player(Player),
    /// Marks clearly that something is missing here.
    Gap(String),
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct List {
    /// The first item's number, or `None` for bullets.
    pub(crate) start: Option<u64>,
    pub(crate) items: Vec<Vec<Block>>,
}

impl Block {
    pub(crate) fn text(text: impl AsRef<str>) -> Block {
        Block::Paragraph(vec![Span::plain(text)])
    }

    pub(crate) fn as_figure(&self) -> Option<&Figure> {
        match self {
            Block::Figure(figure) => Some(figure),
            _ => None,
        }
    }

    /// The indices of the short paragraphs that lead up to a figure or a listing, as `Output:` does.
    /// Each belongs on the same page as that.
    pub(crate) fn lead_ins(blocks: &[Block]) -> Vec<usize> {
        let leads_in = |pair: &[Block]| match pair {
            [
                Block::Paragraph(spans),
                Block::Figure(_) | Block::Listing(_),
            ] => width(&plain_text(spans)) <= LONGEST_LEAD_IN,
            _ => false,
        };
        blocks.windows(2).positions(leads_in).collect()
    }

    /// The `blocks` and those within their lists, in reading order.
    pub(crate) fn flatten(blocks: &[Block]) -> Vec<&Block> {
        let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(blocks.iter().rev()));
        while let Some(block) = waiting.pop() {
            if let Block::List(list) = block {
                waiting.extend(list.items.iter().flatten().rev());
            }
            all.push(block);
        }
        all
    }

    pub(crate) fn gap(text: impl AsRef<str>) -> Block {
        Block::Gap(printable(text.as_ref()))
    }
}

impl Section {
    /// Its number and its title.
    pub(crate) fn heading(&self) -> String {
        format!("{} {}", self.number, self.title)
            .trim_start()
            .to_owned()
    }
}

impl Document {
    /// The gaps in the report, each with the heading of its section.
    pub fn gaps(&self) -> Vec<(String, &str)> {
        let mut gaps = Vec::new();
        for (section, block) in self.blocks() {
            if let Block::Gap(text) = block {
                gaps.push((section.heading(), text.as_str()));
            }
        }
        gaps
    }

    pub(crate) fn is_chinese(&self) -> bool {
        self.language.starts_with("zh")
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks()
            .into_iter()
            .filter_map(|(_, block)| block.as_figure())
            .chain(self.cover.iter().flat_map(|cover| &cover.logo))
    }

    /// Every block, including those within lists, with the section that it is in.
    fn blocks(&self) -> Vec<(&Section, &Block)> {
        let mut all = Vec::new();
        let chapters = self.front.iter().chain(&self.chapters);
        for section in chapters.flat_map(|chapter| [chapter].into_iter().chain(&chapter.sections)) {
            all.extend(
                Block::flatten(&section.blocks)
                    .into_iter()
                    .map(|it| (section, it)),
            );
        }
        all
    }
}
