//! CSV that Excel reads rightly, and of which it runs nothing.

use super::sheet::{Cell, Sheet};

/// A cell that starts with one of these is a formula to a spreadsheet.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n'];

pub(super) fn of(sheet: &Sheet) -> Vec<u8> {
    let header = sheet
        .columns
        .iter()
        .map(|column| column.header.clone())
        .collect();
    let text = |cell: &Cell| match cell {
        Cell::Text(text) => text.clone(),
        Cell::Score(score) | Cell::NotCounted(score) => score.to_string(),
        Cell::Pending | Cell::Empty => String::new(),
    };
    let rows = sheet
        .rows()
        .map(|row| row.into_iter().map(text).collect::<Vec<_>>());
    csv_bytes([header].into_iter().chain(rows))
}

/// The `rows`, which must be of one length.
pub(crate) fn csv_bytes(rows: impl Iterator<Item: IntoIterator<Item: AsRef<str>>>) -> Vec<u8> {
    // Without the mark, Excel takes UTF-8 for the system's encoding. With every text in quotes,
    // one that parts cells at semicolons cannot start a new cell within ours.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    for row in rows {
        let cells = row.into_iter().map(|cell| as_text(cell.as_ref()));
        writer
            .write_record(cells)
            .expect("the rows are of one length");
    }
    writer.into_inner().expect("memory can be written to")
}

fn as_text(cell: &str) -> String {
    if cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS) {
        return format!("'{cell}");
    }
    cell.to_owned()
}
