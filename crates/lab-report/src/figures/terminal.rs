//! A run as a picture of a terminal's window.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::drawing::{Drawing, PLAIN, SHADED};
use super::text::{NOTE, is_wide};
use crate::document::printable;

const COLUMNS: usize = 82;
const COLUMN_WIDTH: f64 = 7.0;
const ROW_HEIGHT: f64 = 14.0;
const PADDING: f64 = 10.0;
const TITLE_HEIGHT: f64 = 22.0;

/// A longer run has its middle cut out, so that the picture fits on a page.
const FIRST_ROWS: usize = 30;
const LAST_ROWS: usize = 16;

/// Characters, each with its distance from the window's edge.
type Row = Vec<(f64, char)>;

pub(crate) fn terminal(title: &str, screen: &str, lang: Lang) -> Drawing {
    let mut all = screen.trim_end().lines().flat_map(rows).collect_vec();
    if all.len() > FIRST_ROWS + LAST_ROWS + 3 {
        // Cut at empty rows if there are any, so that no drawing is cut in two.
        let (start, end) = (FIRST_ROWS, all.len() - LAST_ROWS);
        let start = (start / 2..=start)
            .rfind(|&at| all[at].is_empty())
            .unwrap_or(start);
        let end = (end..end + LAST_ROWS / 2)
            .find(|&at| all[at - 1].is_empty())
            .unwrap_or(end);
        let left_out = start..end;
        let count = left_out.len();
        let note = text!("[ {count} lines left out ]", "[ 中间省略 {count} 行 ]").render(lang);
        all.splice(left_out, [Row::new(), rows(&note).concat(), Row::new()]);
    }

    let width = COLUMN_WIDTH * COLUMNS as f64 + 2.0 * PADDING;
    let height = TITLE_HEIGHT + ROW_HEIGHT * all.len() as f64 + 2.0 * PADDING;
    let mut window = Drawing::new(width, height);
    window.rect((width / 2.0, height / 2.0), (width, height), PLAIN);
    window.rect(
        (width / 2.0, TITLE_HEIGHT / 2.0),
        (width, TITLE_HEIGHT),
        SHADED,
    );
    window.text((width / 2.0, TITLE_HEIGHT / 2.0), NOTE, title);
    for x in [13.0, 27.0, 41.0] {
        window.circle((x, TITLE_HEIGHT / 2.0), 4.0, PLAIN);
    }
    for (at, row) in all
        .into_iter()
        .enumerate()
        .filter(|(_, row)| !row.is_empty())
    {
        window.characters(TITLE_HEIGHT + PADDING + ROW_HEIGHT * (at as f64 + 0.5), row);
    }
    window
}

/// A line, broken where a terminal would break it.
fn rows(line: &str) -> Vec<Row> {
    let (mut rows, mut row, mut column) = (Vec::new(), Row::new(), 0);
    for c in printable(&line.trim_end().replace('\t', "    ")).chars() {
        let width = if is_wide(c) { 2 } else { 1 };
        if column + width > COLUMNS {
            rows.push(std::mem::take(&mut row));
            column = 0;
        }
        row.push((PADDING + COLUMN_WIDTH * column as f64, c));
        column += width;
    }
    rows.push(row);
    rows
}
