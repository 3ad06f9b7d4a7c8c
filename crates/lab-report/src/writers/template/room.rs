//! The space under one of a template's headings.

use lab_office::word::{self, Page};
use lab_office::xml::{self, Node};

use super::outline::Outline;
use super::samples;
use super::vocabulary::is_the_teachers;

/// The margins within a cell, in points.
const CELL_MARGINS: f64 = 12.0;

/// What is under a heading, up to the next heading, a page break or the teacher's part.
pub(super) struct Room<'a> {
    /// Paragraphs and tables.
    pub(super) items: Vec<Node<'a>>,
    /// The byte position after them.
    pub(super) end: usize,
    /// The cell that it is in.
    pub(super) cell: Option<Node<'a>>,
    /// Whether the teacher's part comes next.
    pub(super) is_before_the_teachers: bool,
    /// In points.
    pub(super) width: f64,
}

impl<'a> Room<'a> {
    pub(super) fn under(outline: &Outline<'a>, index: usize) -> Room<'a> {
        let heading = &outline.headings[index];
        let other_cell = heading
            .cell()
            .and_then(|cell| cell_for_text(cell, heading.node, outline));
        let first = other_cell.and_then(|cell| xml::child(cell, "p"));
        let end = first.map_or(heading.node.range().end, |it| it.range().start);
        let first = first.or(heading.node.next_sibling_element());
        let mut following = first
            .iter()
            .flat_map(Node::next_siblings)
            .filter(Node::is_element)
            .peekable();
        let is_within = |it: &Node| {
            let is_contents = outline
                .contents
                .as_ref()
                .is_some_and(|contents| contents.has(*it));
            !(outline.has_heading(*it)
                || word::has_page_break(*it)
                || is_for_the_teacher(*it)
                || is_contents)
        };
        let mut items = Vec::new();
        while let Some(item) = following.next_if(is_within) {
            items.push(item);
        }
        let (cell, page) = (other_cell.or(heading.cell()), Page::of(heading.node).width);
        let size = cell.and_then(|it| word::property(it, "tcW"));
        let width = size.and_then(|size| match xml::attribute(size, "type") {
            // In fiftieths of a percent.
            Some("pct") => word::points(size, "w").map(|it| page * it / 250.0),
            _ => word::points(size, "w"),
        });
        Room {
            end: items.last().map_or(end, |it| it.range().end),
            is_before_the_teachers: following
                .next()
                .is_some_and(|it| is_for_the_teacher(it) && !word::has_page_break(it)),
            width: width.filter(|&it| it > 100.0).unwrap_or(page)
                - cell.map_or(0.0, |_| CELL_MARGINS),
            items,
            cell,
        }
    }

    /// The items that only tell the student what to write under a heading with this `title`.
    pub(super) fn advice(&self, title: &str) -> Vec<Node<'a>> {
        let (mut is_in_advice, mut is_unfinished) = (false, false);
        let is_advice = |item: &Node| {
            let text = word::text_in(*item);
            let is_listed =
                samples::is_list_item(&text) || word::property(*item, "numPr").is_some();
            let is_text = xml::name(*item) == "p" && !word::has_picture(*item);
            is_in_advice = is_text
                && (samples::is_advice(&text, title)
                    || (is_in_advice && (is_listed || is_unfinished)));
            is_unfinished = text.trim_end().ends_with(['，', '、', '并', '和', '及']);
            is_in_advice
        };
        self.items
            .iter()
            .copied()
            .filter(|it| !is_empty(*it))
            .filter(is_advice)
            .collect()
    }
}

/// In a form, a cell may hold only the heading. The text then goes beside it or under it.
fn cell_for_text<'a>(cell: Node<'a>, heading: Node, outline: &Outline) -> Option<Node<'a>> {
    let has_only_heading = xml::children(cell, "p").all(|it| it == heading || is_empty(it));
    let beside = cell
        .next_sibling_element()
        .filter(|it| xml::name(*it) == "tc");
    let row = cell
        .parent()?
        .next_sibling_element()
        .filter(|it| xml::children(*it, "tc").count() == 1);
    let under = row
        .and_then(|it| xml::child(it, "tc"))
        .filter(|_| xml::children(cell, "p").count() == 1);
    let is_free =
        |it: &Node| has_only_heading && !outline.has_heading(*it) && !is_for_the_teacher(*it);
    beside.or(under).filter(is_free)
}

/// Whether `node` is a marking table, or a line for a mark, a comment or a signature.
pub(super) fn is_for_the_teacher(node: Node) -> bool {
    let text = word::text_in(node);
    text.lines().any(|line| {
        line.trim().chars().filter(|c| c.is_alphanumeric()).count() <= 20 && is_the_teachers(line)
    })
}

/// Whether `node` is a paragraph that shows nothing.
pub(super) fn is_empty(node: Node) -> bool {
    let has_field = xml::descendants(node, "fldChar").next().is_some();
    xml::name(node) == "p"
        && word::text_in(node).trim().is_empty()
        && !word::has_picture(node)
        && !word::has_page_break(node)
        && !has_field
}

/// The paragraph or table of the body that `node` is in.
pub(super) fn outermost(node: Node<'_>) -> Node<'_> {
    let is_in_body = |it: &Node| it.parent().is_some_and(|it| xml::name(it) == "body");
    node.ancestors().find(is_in_body).unwrap_or(node)
}
