//! Tables, and how wide their columns are.

use itertools::Itertools;
use lab_kit::layout::width;
use serde::Serialize;

use super::{Span, Style, plain_text};

/// About this many narrow characters fill a row.
const ROW_WIDTH: f64 = 86.0;
const CELL_PADDING: usize = 3;

/// A longer word is broken.
const LONGEST_WORD: usize = 42;

pub(crate) type Cell = Vec<Span>;

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Table {
    /// Empty if there is none.
    pub(crate) caption: String,
    pub(crate) header: Vec<Cell>,
    pub(crate) rows: Vec<Vec<Cell>>,
    /// Each column's share of the width, for formats that do not work it out well.
    pub(crate) widths: Vec<f64>,
    /// Whether it is better kept on one page.
    pub(crate) is_short: bool,
    /// Whether its rows have several lines, and so need a rule between them.
    pub(crate) has_breaks: bool,
}

impl Table {
    /// With a header of plain text.
    pub(crate) fn titled(caption: &str, header: &[&str], rows: Vec<Vec<Cell>>) -> Table {
        let header = header.iter().map(|title| vec![Span::plain(title)]);
        let caption = caption.to_owned();
        Table {
            caption,
            ..Table::new(header.collect(), rows)
        }
    }

    /// Like [`Table::titled`], without the columns that have nothing under their heading.
    pub(crate) fn of_filled_columns(
        caption: &str,
        header: &[&str],
        mut rows: Vec<Vec<Cell>>,
    ) -> Table {
        let mut header = header.to_vec();
        for column in (0..header.len()).rev() {
            if rows.iter().all(|row| plain_text(&row[column]).is_empty()) {
                header.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        Table::titled(caption, &header, rows)
    }

    /// Sets the widths as a browser does: each column gets its minimum width, plus a share of the
    /// extra width that it could use.
    pub(crate) fn new(header: Vec<Cell>, rows: Vec<Vec<Cell>>) -> Table {
        let column = |at: usize| {
            let cells = rows.iter().chain([&header]).filter_map(|row| row.get(at));
            let [needed, wanted] = cells
                .map(extent)
                .fold([0; 2], |[a, b], [c, d]| [a.max(c), b.max(d)]);
            [needed, wanted.max(needed)].map(|width| (width + CELL_PADDING) as f64)
        };
        let columns = (0..header.len()).map(column).collect_vec();
        let [needed, wanted] = [0, 1].map(|which| columns.iter().map(|it| it[which]).sum::<f64>());
        let share = ((ROW_WIDTH - needed) / (wanted - needed).max(1.0)).clamp(0.0, 1.0);
        let blend = |needed: f64, wanted: f64| needed + share * (wanted - needed);
        let widths = columns
            .iter()
            .map(|&[least, most]| blend(least, most) / blend(needed, wanted));
        let (caption, widths) = (String::new(), widths.collect());
        let has_breaks = rows
            .iter()
            .flatten()
            .flatten()
            .any(|it| it.style == Style::Break);
        let is_short = rows.len() < 12 && !has_breaks;
        Table {
            caption,
            header,
            rows,
            widths,
            is_short,
            has_breaks,
        }
    }
}

/// The widths of a cell's longest word and of its longest line.
fn extent(cell: &Cell) -> [usize; 2] {
    let word = |span: &Span| match span.style {
        Style::Code | Style::Passed | Style::Failed => width(&span.text),
        // Chinese may break anywhere, but is hard to read in a very narrow column.
        _ if !span.text.is_ascii() => width(&span.text).min(12),
        _ => span.text.split(' ').map(width).max().unwrap_or(0),
    };
    let word = cell.iter().map(word).max().unwrap_or(0);
    let line = plain_text(cell).lines().map(width).max().unwrap_or(0);
    [word.min(LONGEST_WORD), line]
}
