//! A Word table as rectangles, with its merged cells put together.

use std::ops::Range;

use lab_judge::regex;
use lab_office::word::{has_picture, property, text_in, value};
use lab_office::xml::{self, Node};

/// The cells of one table, without those of any table within it.
pub(super) struct Grid<'a> {
    pub(super) cells: Vec<Cell<'a>>,
}

#[derive(Debug, Clone)]
pub(super) struct Cell<'a> {
    pub(super) node: Node<'a>,
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
    /// A line for each paragraph.
    pub(super) text: String,
    /// Whether it has nothing but room for a value, perhaps before a unit.
    pub(super) is_free: bool,
}

impl<'a> Grid<'a> {
    pub(super) fn of(table: Node<'a>) -> Grid<'a> {
        let number = |node, name| property(node, name).and_then(value)?.parse::<u8>().ok();
        // A row or a cell may be wrapped in a content control.
        let own = |parent: Node<'a>, name| {
            let is_own = move |it: &Node| enclosing(*it, xml::name(parent)) == Some(parent);
            xml::descendants(parent, name).filter(is_own)
        };
        let mut cells: Vec<Cell> = Vec::new();
        for (row, row_node) in own(table, "tr").enumerate() {
            let skipped = xml::child(row_node, "trPr").and_then(|it| xml::child(it, "gridBefore"));
            let skipped = skipped.and_then(value).and_then(|it| it.parse::<u8>().ok());
            let mut column = usize::from(skipped.unwrap_or(0));
            for node in own(row_node, "tc") {
                let columns = column..column + usize::from(number(node, "gridSpan").unwrap_or(1));
                column = columns.end;
                let continues =
                    property(node, "vMerge").is_some_and(|it| value(it) != Some("restart"));
                let is_above = |it: &&mut Cell| it.rows.end == row && it.columns == columns;
                match cells.iter_mut().rev().filter(|_| continues).find(is_above) {
                    Some(above) => above.rows.end += 1,
                    None => cells.push(Cell::new(node, row..row + 1, columns)),
                }
            }
        }
        Grid { cells }
    }

    /// With rows and columns swapped, so that criteria across a table read like criteria down it.
    pub(super) fn turned(&self) -> Grid<'a> {
        let turn = |cell: &Cell<'a>| Cell {
            rows: cell.columns.clone(),
            columns: cell.rows.clone(),
            ..cell.clone()
        };
        let mut cells: Vec<Cell> = self.cells.iter().map(turn).collect();
        cells.sort_by_key(|it| (it.rows.start, it.columns.start));
        Grid { cells }
    }

    pub(super) fn cell_of(&self, node: Node) -> Option<&Cell<'a>> {
        self.cells.iter().find(|it| it.node.id() == node.id())
    }

    /// The cells that reach into `row`, from left to right.
    pub(super) fn row(&self, row: usize) -> Vec<&Cell<'a>> {
        let mut cells = Vec::from_iter(self.cells.iter().filter(|it| it.rows.contains(&row)));
        cells.sort_by_key(|it| it.columns.start);
        cells
    }

    /// The cells to the left of `cell`, the nearest first.
    pub(super) fn left_of(&self, cell: &Cell) -> Vec<&Cell<'a>> {
        let row = self.row(cell.rows.start).into_iter().rev();
        row.filter(|it| it.columns.end <= cell.columns.start)
            .collect()
    }

    pub(super) fn right_of(&self, cell: &Cell) -> Option<&Cell<'a>> {
        let mut row = self.row(cell.rows.start).into_iter();
        row.find(|it| it.columns.start >= cell.columns.end)
    }

    pub(super) fn above(&self, cell: &Cell) -> Option<&Cell<'a>> {
        self.at(cell.rows.start.checked_sub(1)?, cell.columns.start)
    }

    pub(super) fn at(&self, row: usize, column: usize) -> Option<&Cell<'a>> {
        let is_there = |it: &&Cell| it.rows.contains(&row) && it.columns.contains(&column);
        self.cells.iter().find(is_there)
    }
}

impl<'a> Cell<'a> {
    fn new(node: Node<'a>, rows: Range<usize>, columns: Range<usize>) -> Cell<'a> {
        let text = text_in(node).trim().to_owned();
        let is_plain = !has_picture(node) && xml::child(node, "tbl").is_none();
        Cell {
            is_free: is_plain && unit_after_room(&text).is_some(),
            node,
            rows,
            columns,
            text,
        }
    }
}

/// If `text` is only room for a mark, what follows the room: nothing, `分`, `/20` or `（满分20分）`.
pub(super) fn unit_after_room(text: &str) -> Option<&str> {
    let room =
        regex!(r"^[\s_＿]*(|分|[/／]\s*[\d.]+\s*分?|[（(](?:满分\s*[\d.]+\s*分?|百分制)[）)])\s*$");
    Some(room.captures(text)?.get(1)?.as_str())
}

/// The nearest element around `node` that has this `name`.
pub(super) fn enclosing<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.ancestors().skip(1).find(|it| xml::name(*it) == name)
}
