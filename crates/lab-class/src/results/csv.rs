//! Writes CSV that Excel reads correctly, and in which no cell runs as a formula.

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

/// The `rows` as CSV. They must all have the same length.
pub(crate) fn csv_bytes(rows: impl Iterator<Item: IntoIterator<Item: AsRef<str>>>) -> Vec<u8> {
    // Without a byte-order mark, Excel reads UTF-8 in the system's encoding. Every text is quoted,
    // so that a spreadsheet that splits at semicolons cannot start a new cell inside ours.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    for row in rows {
        let cells = row.into_iter().map(|cell| never_a_formula(cell.as_ref()));
        writer
            .write_record(cells)
            .expect("the rows are of one length");
    }
    writer.into_inner().expect("memory can be written to")
}

/// The text of a CSV `cell`, changed if a spreadsheet would otherwise run it.
pub fn never_a_formula(cell: &str) -> String {
    if cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS) {
        return format!("'{cell}");
    }
    cell.to_owned()
}
