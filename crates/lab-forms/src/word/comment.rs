//! The room for the comment, which often shares its cell with a signature.

use itertools::Itertools;
use lab_judge::regex;
use lab_kit::layout::width;
use lab_office::word::{
    self, Paragraph, Properties, has_page_break, has_picture, property, text_in,
};
use lab_office::xml::{self, Edits, Node};

use super::grid::{Grid, enclosing};
use super::question::tidy;
use crate::{Field, Vocabulary};

/// In points: a page's text, and half the size of the comment's letters.
const PAGE_WIDTH: f64 = 415.0;
const NARROW_LETTER: f64 = 5.25;

/// Where the comment goes.
pub(super) struct CommentRoom<'a> {
    pub(super) label: String,
    /// The paragraph whose look it takes.
    model: Node<'a>,
    /// The byte position at which it is inserted.
    position: usize,
    /// The empty lines that were left for it.
    lines: Vec<Node<'a>>,
}

impl<'a> CommentRoom<'a> {
    /// The first room in a table, or else the first in the text.
    pub(super) fn find(root: Node<'a>, grids: &[Grid<'a>], words: &Vocabulary) -> Option<Self> {
        let mut cells = grids
            .iter()
            .flat_map(|grid| grid.cells.iter().map(move |it| (grid, it)));
        let by_cell = cells.find_map(|(grid, cell)| {
            let is_alone = grid.row(cell.rows.start).len() == 1;
            let below = grid
                .at(cell.rows.end, cell.columns.start)
                .filter(|_| is_alone);
            let is_one_line = xml::children(cell.node, "p").count() == 1;
            let target = grid.right_of(cell).or(below.filter(|_| is_one_line))?;
            let first = xml::child(target.node, "p").filter(|_| is_label(&cell.text, words))?;
            CommentRoom::from(first, &cell.text)
        });
        let paragraphs =
            xml::descendants(root, "p").sorted_by_key(|it| enclosing(*it, "tc").is_none());
        by_cell.or_else(|| {
            paragraphs
                .into_iter()
                .find_map(|it| CommentRoom::after(it, words))
        })
    }

    /// The room that starts with the paragraph `first`, unless someone has written there.
    fn from(first: Node<'a>, label: &str) -> Option<Self> {
        let lines = empty_lines(first.next_siblings());
        let text = text_in(first);
        let is_hint = regex!(r"^\s*[（(].*[）)]\s*$").is_match(&text);
        let is_closing = regex!(r"(?i)签\s*[名字章]|年.*月|[:：][\s_＿]*$|\bsign").is_match(&text);
        if is_hint {
            return Some(CommentRoom::below(first, label));
        }
        (is_closing || !lines.is_empty()).then(|| CommentRoom {
            label: tidy(label),
            model: first,
            position: first.range().start,
            lines,
        })
    }

    /// The room after a `paragraph` that is only a label.
    fn after(paragraph: Node<'a>, words: &Vocabulary) -> Option<Self> {
        let text = Paragraph::new(paragraph).text();
        let label = text.trim_end_matches(|c: char| c.is_whitespace() || "_＿".contains(c));
        if !is_label(label, words) {
            return None;
        }
        let room = CommentRoom::below(paragraph, label);
        (label.contains([':', '：']) || room.lines.len() > 1).then_some(room)
    }

    fn below(paragraph: Node<'a>, label: &str) -> Self {
        CommentRoom {
            label: tidy(label),
            model: paragraph,
            position: paragraph.range().end,
            lines: empty_lines(paragraph.next_siblings().skip(1)),
        }
    }

    /// Whether this `paragraph` is its label, or a part of the room.
    pub(super) fn has(&self, paragraph: Node<'a>) -> bool {
        self.model == paragraph || self.lines.contains(&paragraph)
    }

    /// Writes `comment` in place of as many empty lines as it needs, so that the page does not grow.
    pub(super) fn write(&self, comment: &str, edits: &mut Edits) {
        let look = Properties::of_run(xml::child(self.model, "pPr")).only(&["rFonts"]);
        let look = look.with(r#"<w:sz w:val="21"/>"#).xml();
        let layout = r#"<w:snapToGrid w:val="0"/><w:spacing w:before="60" w:after="0" w:line="280" w:lineRule="exact"/><w:jc w:val="left"/>"#;
        let text = xml::escape(comment);
        let run = format!(r#"<w:r>{look}<w:t xml:space="preserve">{text}</w:t></w:r>"#);
        edits.insert(
            self.position,
            format!("<w:p><w:pPr>{layout}</w:pPr>{run}</w:p>"),
        );

        let cell_width = enclosing(self.model, "tc").and_then(|it| property(it, "tcW"));
        let in_points = cell_width.filter(|it| xml::attribute(*it, "type") == Some("dxa"));
        let points = in_points
            .and_then(|it| word::points(it, "w"))
            .unwrap_or(PAGE_WIDTH);
        let needed = (width(comment) as f64 * NARROW_LETTER / points.max(50.0)).ceil() as usize;
        self.lines
            .iter()
            .take(needed)
            .for_each(|it| edits.remove(*it));

        // A row of an exact height would cut a long comment off.
        let row = enclosing(self.model, "tr").and_then(|it| xml::child(it, "trPr"));
        if let Some(height) = row.and_then(|it| xml::child(it, "trHeight")) {
            edits.replace(
                height,
                xml::source(height).replace("\"exact\"", "\"atLeast\""),
            );
        }
    }
}

fn is_label(text: &str, words: &Vocabulary) -> bool {
    let usual = regex!(
        r"(?ix) ^ (?:[一二三四五六七八九十\d]+[、.．])? (?:课程设计|设计|总体|综合)? (?:(?:指导|评阅|任课|辅导)?[教老]师的?)?
        (?:综合|总体|评阅)? (?:评语|评阅意见|师?意见|(?:teacher|instructor|marker|overall)(?:['’]s)?\ comments?)
        (?:[及与和](?:成绩|建议|评分|成绩评定))? [:：]? (?:[（(][^）)]*[）)])? $"
    );
    let label = tidy(text);
    if label.is_empty() || width(&label) > 80 {
        return false;
    }
    match words.set_by_course(&label) {
        Some(field) => field == Field::Comment,
        None => usual.is_match(&label) || words.field(&label) == Some(Field::Comment),
    }
}

/// The empty paragraphs at the start of `nodes`.
fn empty_lines<'a>(nodes: impl Iterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    let blocks = nodes.filter(|it| matches!(xml::name(*it), "p" | "tbl" | "sdt"));
    let is_empty = |it: &Node| {
        let has_no_text = text_in(*it)
            .chars()
            .all(|c| c.is_whitespace() || "_＿".contains(c));
        xml::name(*it) == "p" && has_no_text && !has_picture(*it) && !has_page_break(*it)
    };
    blocks.take_while(is_empty).collect()
}
