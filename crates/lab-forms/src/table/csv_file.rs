//! A CSV file, read as a sheet. Only the rows that change are written again.

use std::collections::BTreeMap;
use std::ops::Range;

use csv::StringRecord;
use encoding_rs::{Encoding, GB18030, UTF_8};
use itertools::Itertools;
use lab_class::table;
use lab_course::Failure;
use lab_office::excel::{Cell, Content, Place, Sheet};

#[derive(Debug)]
pub(super) struct CsvFile {
    pub(super) sheet: Sheet,
    text: String,
    /// Each row, with its place in `text` and without its line break.
    records: Vec<(Range<usize>, StringRecord)>,
    delimiter: u8,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

impl CsvFile {
    pub(super) fn read(bytes: &[u8]) -> Result<CsvFile, Failure> {
        let text = lab_kit::decode(bytes);
        table::check_csv(&text)?;
        let delimiter = table::delimiter_of(&text);
        let records = table::csv_records(&text, delimiter)?;
        let mut sheet = Sheet::default();
        for (row, (_, record)) in (0..).zip(&records) {
            for (column, text) in (0..).zip(record).filter(|it| !it.1.trim().is_empty()) {
                let (text, formula) = (text.to_owned(), None);
                (sheet.cells).insert(Place::new(row, column), Cell { text, formula });
            }
        }
        let has_byte_order_mark = Encoding::for_bom(bytes).is_some();
        let is_unicode = has_byte_order_mark || text.as_bytes() == bytes;
        Ok(CsvFile {
            sheet,
            records,
            delimiter,
            encoding: if is_unicode { UTF_8 } else { GB18030 },
            has_byte_order_mark,
            text,
        })
    }

    /// A copy with these `changes`. A platform expects UTF-8, even if Excel has saved its file in
    /// another encoding.
    pub(super) fn with(
        &self,
        changes: &BTreeMap<(usize, Place), Content>,
        needs_utf_8: bool,
    ) -> Vec<u8> {
        let (mut text, mut done) = (String::new(), 0);
        if self.has_byte_order_mark {
            text.push('\u{FEFF}');
        }
        for (row, changes) in &changes.iter().chunk_by(|((_, place), _)| place.row) {
            let (range, record) = &self.records[row as usize];
            let mut cells = record.iter().map(str::to_owned).collect_vec();
            for ((_, place), content) in changes {
                let column = place.column as usize;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = match content {
                    Content::Number(number) => number.to_string(),
                    Content::Text(text) => lab_class::never_a_formula(text),
                };
            }
            text += &self.text[done..range.start];
            text += &self.line(&cells);
            done = range.end;
        }
        text += &self.text[done..];
        let encoding = if needs_utf_8 { UTF_8 } else { self.encoding };
        encoding.encode(&text).0.into_owned()
    }

    /// A cell with any separator in it is quoted, since Excel may split at another one than ours.
    fn line(&self, cells: &[String]) -> String {
        let quoted = |cell: &String| match cell.contains([',', ';', '\t', '"', '\r', '\n']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let delimiter = char::from(self.delimiter).to_string();
        cells.iter().map(quoted).join(&delimiter)
    }
}
