//! Estimates where the pages of a document break.
//!
//! A table of contents stores its page numbers as text, and shows them until a word processor
//! updates it. Only that program knows the exact numbers, but ours should be close.

mod ending;
mod measure;

use std::collections::HashMap;

use lab_course::Failure;

use super::numbering::written;
use super::{Paragraph, Properties, Styles, body, parse, points, property, value};
use crate::xml::{self, Edits, Node};
use measure::Piece;

pub use ending::without_blank_end;

/// A page is nearly empty if less than this share of it is used.
const NEARLY_EMPTY: f64 = 1.0 / 3.0;

/// A page that we take to be fuller than this may really spill a few lines onto the next one.
const NEARLY_FULL: f64 = 0.9;

/// What the estimate needs besides the document.
#[derive(Debug, Clone, Copy)]
pub struct Typesetting<'a> {
    /// The document's styles.
    pub styles: &'a Styles,
    /// The height of a line of Chinese, as a multiple of the size of its type.
    pub chinese_line_height: f64,
    /// The width of a character of code, in the same unit.
    pub code_width: f64,
    /// The id of a style that starts a new page only if that leaves no page nearly empty.
    pub chapter_style: &'a str,
}

/// The area for text on the pages of a section, in points.
#[derive(Debug, Clone, Copy)]
pub struct Page {
    /// Between the margins.
    pub width: f64,
    /// Between the margins.
    pub height: f64,
    /// The distance between the lines of the grid that Chinese documents often have.
    grid: Option<f64>,
}

impl Page {
    /// The page that `node` is on.
    pub fn of(node: Node) -> Page {
        // A section's settings are in its last paragraph, or at the end of the body.
        let mut later = node.ancestors().flat_map(|it| it.next_siblings());
        let settings = |it| {
            (xml::name(it) == "sectPr")
                .then_some(it)
                .or(property(it, "sectPr"))
        };
        let of_last_section = || xml::child(body(node.document()), "sectPr");
        Page::of_section(later.find_map(settings).or_else(of_last_section))
    }

    fn of_section(section: Option<Node>) -> Page {
        let setting = |name| xml::child(section?, name);
        let length = |name, attribute| points(setting(name)?, attribute);
        let margin = |side| length("pgMar", side).unwrap_or(72.0).abs();
        let has_lines =
            |grid: &Node| xml::attribute(*grid, "type").is_some_and(|it| it != "default");
        let grid = setting("docGrid")
            .filter(has_lines)
            .and_then(|it| points(it, "linePitch"));
        Page {
            width: (length("pgSz", "w").unwrap_or(595.0) - margin("left") - margin("right"))
                .max(100.0),
            height: (length("pgSz", "h").unwrap_or(842.0) - margin("top") - margin("bottom"))
                .max(100.0),
            grid: grid.filter(|&pitch| pitch > 1.0),
        }
    }
}

/// Returns the main `part` with an estimate in each `PAGEREF` field, and without the page breaks
/// before chapters that would leave a page nearly empty.
pub fn paginate(part: &str, typesetting: Typesetting) -> Result<String, Failure> {
    let tree = parse(part)?;
    let mut flow = Flow {
        number: 0,
        used: 0.0,
        pages: HashMap::new(),
        edits: Edits::default(),
    };
    let blocks: Vec<Node> = body(&tree).children().filter(Node::is_element).collect();
    for section in blocks.split_inclusive(|it| property(*it, "sectPr").is_some()) {
        let settings = section
            .last()
            .and_then(|&it| xml::descendants(it, "sectPr").next());
        let page = Page::of_section(settings);
        let pieces = section
            .iter()
            .flat_map(|&it| measure::block(it, page, typesetting));
        flow.section(&pieces.collect::<Vec<_>>(), settings, page);
    }
    for code in xml::descendants(body(&tree), "instrText") {
        let mut words = code.text().unwrap_or_default().split_whitespace();
        if words.next() == Some("PAGEREF")
            && let Some(page) = words.next().and_then(|name| flow.pages.get(name))
            && let Some(result) = result_of(code)
        {
            flow.edits.replace(result, format!("<w:t>{page}</w:t>"));
        }
    }
    Ok(flow.edits.apply(part))
}

/// The text that a field shows.
fn result_of(code: Node<'_>) -> Option<Node<'_>> {
    let runs = Paragraph::runs(code.parent()?.parent()?);
    let later = runs
        .iter()
        .flat_map(Node::children)
        .skip_while(|it| *it != code);
    let mut within = later.take_while(|it| xml::attribute(*it, "fldCharType") != Some("end"));
    within.find(|it| xml::name(*it) == "t")
}

/// How far the text has got.
struct Flow<'a> {
    number: u32,
    /// The height that is used on this page.
    used: f64,
    /// The page number of each bookmark.
    pages: HashMap<&'a str, String>,
    edits: Edits,
}

impl<'a> Flow<'a> {
    fn section(&mut self, pieces: &[Piece<'a>], settings: Option<Node>, page: Page) {
        let setting = |name| xml::child(settings?, name);
        if setting("type").and_then(value) != Some("continuous") || self.number == 0 {
            self.turn();
        }
        let numbering = |name| xml::attribute(setting("pgNumType")?, name);
        let start = numbering("start").and_then(|it| it.parse::<u16>().ok());
        self.number = start.map_or(self.number, u32::from);
        let mut after = 0.0_f64;
        for (index, piece) in pieces.iter().enumerate() {
            if piece.starts_page && self.used > 0.0 {
                self.break_before(piece, page);
            }
            // The spaces after one paragraph and before the next overlap.
            let gap = if self.used > 0.0 {
                after.max(piece.before)
            } else {
                piece.before
            };
            let needed = height_kept_together(&pieces[index..]);
            if self.used > 0.0 && self.used + gap + needed > page.height && needed <= page.height {
                self.turn();
                self.used = piece.repeated_header;
            } else {
                self.used += gap;
            }
            for &name in &piece.bookmarks {
                let number = written(self.number, numbering("fmt").unwrap_or_default());
                self.pages.insert(name, number);
            }
            for line in &piece.lines {
                if self.used > 0.0 && self.used + line > page.height {
                    self.turn();
                }
                self.used += line;
            }
            after = piece.after;
            if piece.ends_page {
                self.turn();
            }
        }
    }

    fn break_before(&mut self, piece: &Piece, page: Page) {
        match piece.chapter {
            Some(heading) if !(NEARLY_EMPTY..NEARLY_FULL).contains(&(self.used / page.height)) => {
                let own = Properties::of_paragraph(Some(heading));
                (own.with(r#"<w:pageBreakBefore w:val="0"/>"#)).set_on(heading, &mut self.edits);
            }
            _ => self.turn(),
        }
    }

    fn turn(&mut self) {
        (self.number, self.used) = (self.number + 1, 0.0);
    }
}

/// The height that the first of these `pieces` needs on its page, with all that must stay with it.
fn height_kept_together(pieces: &[Piece]) -> f64 {
    // More than this could not share a page anyway.
    const MOST_PIECES: usize = 100;
    let (mut height, mut after) = (0.0, None);
    for piece in pieces.iter().take(MOST_PIECES) {
        height += after.map_or(0.0, |after: f64| after.max(piece.before));
        after = Some(piece.after);
        // A single line is never left at the bottom or the top of a page.
        let can_split = !piece.keeps_with_next && piece.lines.len() > 3;
        height += piece
            .lines
            .iter()
            .take(if can_split { 2 } else { usize::MAX })
            .sum::<f64>();
        if !piece.keeps_with_next {
            break;
        }
    }
    height
}
