//! Estimates the heights of paragraphs and table rows, in points.

use super::{Page, Typesetting};
use crate::word::styles::Spacing;
use crate::word::{Format, Paragraph, is_page_break, points, property};
use crate::xml::{self, Node};

const LATIN_LINE_HEIGHT: f64 = 1.15;
const CELL_MARGINS: f64 = 9.0;
const PICTURE_UNITS_IN_A_POINT: f64 = 12700.0;

/// A paragraph, or a row of a table.
#[derive(Default)]
pub(super) struct Piece<'a> {
    pub(super) lines: Vec<f64>,
    pub(super) before: f64,
    pub(super) after: f64,
    /// The height of the header row that is repeated if this row starts a page.
    pub(super) repeated_header: f64,
    pub(super) keeps_with_next: bool,
    pub(super) starts_page: bool,
    pub(super) ends_page: bool,
    /// The paragraph, if it is a chapter's heading.
    pub(super) chapter: Option<Node<'a>>,
    pub(super) bookmarks: Vec<&'a str>,
}

pub(super) fn block<'a>(node: Node<'a>, page: Page, setting: Typesetting) -> Vec<Piece<'a>> {
    match xml::name(node) {
        "p" => vec![paragraph(node, page, setting)],
        "tbl" => table(node, page, setting),
        "sdt" | "sdtContent" | "tc" => node
            .children()
            .flat_map(|it| block(it, page, setting))
            .collect(),
        _ => Vec::new(),
    }
}

fn height(pieces: &[Piece]) -> f64 {
    let each = pieces
        .iter()
        .map(|it| it.before + it.lines.iter().sum::<f64>() + it.after);
    each.sum()
}

fn table<'a>(table: Node<'a>, page: Page, setting: Typesetting) -> Vec<Piece<'a>> {
    let (mut all, mut repeated_header) = (Vec::new(), 0.0);
    for row in xml::children(table, "tr") {
        let cell = |cell| {
            let width = property(cell, "tcW").and_then(|it| points(it, "w"));
            let width = width.filter(|&it| it > 20.0).unwrap_or(page.width) - CELL_MARGINS;
            block(cell, Page { width, ..page }, setting)
        };
        let cells: Vec<Vec<Piece>> = xml::children(row, "tc").map(cell).collect();
        let bookmarks = cells
            .iter()
            .filter_map(|it| it.first())
            .flat_map(|it| it.bookmarks.clone());
        let bookmarks = bookmarks.collect();
        let tallest = cells
            .into_iter()
            .max_by(|a, b| height(a).total_cmp(&height(b)));
        let mut pieces = tallest.unwrap_or_default();
        let least = property(row, "trHeight").and_then(|it| points(it, "val"));
        let least = least.unwrap_or_default();
        if property(row, "cantSplit").is_some() || height(&pieces) < least {
            pieces = vec![Piece {
                lines: vec![height(&pieces).max(least)],
                keeps_with_next: pieces.first().is_some_and(|it| it.keeps_with_next),
                repeated_header,
                ..Piece::default()
            }];
        }
        if let Some(first) = pieces.first_mut() {
            first.bookmarks = bookmarks;
        }
        if property(row, "tblHeader").is_some() {
            repeated_header = height(&pieces);
        }
        all.extend(pieces);
    }
    all
}

fn paragraph<'a>(node: Node<'a>, page: Page, setting: Typesetting) -> Piece<'a> {
    let format = setting.styles.of_paragraph(node);
    let mut piece = Piece {
        before: format.before,
        after: format.after,
        keeps_with_next: format.keeps_with_next,
        starts_page: format.starts_page,
        chapter: (setting.styles.id_for(node) == setting.chapter_style).then_some(node),
        bookmarks: xml::children(node, "bookmarkStart")
            .filter_map(|it| xml::attribute(it, "name"))
            .collect(),
        ..Piece::default()
    };
    let mut lines = Lines {
        room: page.width - format.indent,
        used: format.first_line_indent,
        word: 0.0,
        heights: vec![0.0],
    };
    for run in Paragraph::runs(node) {
        let look = setting.styles.of_run(format, run);
        for element in run.children() {
            match xml::name(element) {
                "t" => element
                    .text()
                    .unwrap_or_default()
                    .chars()
                    .for_each(|c| lines.add(c, look, setting)),
                "tab" => lines.used += look.size,
                "br" if is_page_break(element) && lines.heights == [0.0] => {
                    piece.starts_page = true;
                }
                "br" if is_page_break(element) => piece.ends_page = true,
                "br" => lines.start_another(0.0),
                "drawing" => lines.raise(picture_height(element).unwrap_or_default()),
                _ => {}
            }
        }
    }
    if piece.starts_page && !format.starts_page && lines.heights == [0.0] {
        // The paragraph is only a page break.
        (piece.starts_page, piece.ends_page) = (false, true);
    }
    let mark = xml::child(node, "pPr").map_or(format, |it| setting.styles.of_run(format, it));
    let of_empty_line = mark.size * LATIN_LINE_HEIGHT;
    let natural = lines
        .heights
        .iter()
        .map(|&it| if it > 0.0 { it } else { of_empty_line });
    piece.lines = natural.map(|it| spaced(it, format, page)).collect();
    piece
}

fn picture_height(drawing: Node) -> Option<f64> {
    let extent = xml::child(xml::child(drawing, "inline")?, "extent")?;
    // A picture that is turned on its side overflows its extent.
    let overflow = extent
        .next_sibling_element()
        .and_then(|it| xml::attribute(it, "t"));
    let overflow: i32 = overflow.and_then(|it| it.parse().ok()).unwrap_or(0);
    let height: u32 = xml::attribute(extent, "cy")?.parse().ok()?;
    Some((f64::from(height) + 2.0 * f64::from(overflow)) / PICTURE_UNITS_IN_A_POINT)
}

fn spaced(natural: f64, format: Format, page: Page) -> f64 {
    let grid = page.grid.filter(|_| !format.ignores_grid);
    let single = grid.map_or(natural, |pitch| (natural / pitch).ceil() * pitch);
    match format.spacing {
        Spacing::Single => single,
        Spacing::Lines(count) => grid.map_or(natural * count, |pitch| single.max(pitch * count)),
        Spacing::AtLeast(least) => single.max(least),
        Spacing::Exactly(height) => height,
    }
}

/// Breaks text into lines.
struct Lines {
    room: f64,
    used: f64,
    /// The width of the unfinished word at the end of the line.
    word: f64,
    heights: Vec<f64>,
}

impl Lines {
    fn add(&mut self, c: char, look: Format, setting: Typesetting) {
        let is_chinese = c >= '\u{2E80}';
        // These are close to the widths in Times New Roman.
        let width = match c {
            _ if is_chinese => 1.0,
            _ if look.is_monospaced => setting.code_width,
            ' ' | '.' | ',' => 0.25,
            'i' | 'j' | 'l' | 't' | ':' | ';' | '/' | '\'' => 0.28,
            'f' | 'r' | 'I' | '(' | ')' | '-' => 0.33,
            'a' | 'c' | 'e' | 's' | 'z' => 0.43,
            'm' | 'w' | 'A'..='Z' => 0.71,
            _ => 0.5,
        } * look.size;
        if is_chinese || c == ' ' {
            self.word = 0.0;
        }
        if self.used + width > self.room && c != ' ' {
            self.start_another(if self.word < self.used {
                self.word
            } else {
                0.0
            });
        }
        self.used += width;
        if !is_chinese && c != ' ' {
            self.word += width;
        }
        self.raise(
            look.size
                * if is_chinese {
                    setting.chinese_line_height
                } else {
                    LATIN_LINE_HEIGHT
                },
        );
    }

    /// Starts a line, to which a word of this width is `carried` over.
    fn start_another(&mut self, carried: f64) {
        self.heights.push(0.0);
        (self.used, self.word) = (carried, carried);
    }

    fn raise(&mut self, height: f64) {
        if let Some(last) = self.heights.last_mut() {
            *last = last.max(height);
        }
    }
}
