//! A table as Excel or Notepad saved it, in CSV or as a workbook.

use std::io::Cursor;
use std::ops;
use std::path::Path;

use calamine::{Data, DataType, Dimensions, Range, Reader, SheetVisible, Sheets};
use csv::StringRecord;
use itertools::Itertools;
use lab_course::{Failure, composed, disk};
use lab_judge::regex;
use lab_kit::{Text, half_width, text, visible};
use lab_office::excel::{LEAST_ROUNDED, Place, Workbook};
use lab_office::{Kind, Package};

/// A larger table is refused.
pub const LARGEST_FILE_MIB: u64 = 10;
const LONGEST_CELL: usize = 1000;

/// One row, with its cells trimmed.
#[derive(Debug)]
pub(crate) struct Row {
    /// The row number, as Excel or an editor shows it.
    pub(crate) number: usize,
    pub(crate) cells: Vec<String>,
}

/// The rows that are not empty, of each sheet. CSV has one sheet.
pub(crate) fn read(path: &Path) -> Result<Vec<Vec<Row>>, Failure> {
    let sheets = read_with_names(path)?.into_iter();
    Ok(sheets.map(|(_, rows)| rows).collect())
}

/// Like [`read`], with the name of each sheet. The name is empty in CSV.
pub(crate) fn read_with_names(path: &Path) -> Result<Vec<(String, Vec<Row>)>, Failure> {
    let bytes = disk::read_at_most(path, LARGEST_FILE_MIB)?;
    let sheets = if is_workbook(&bytes) {
        from_workbook(bytes)
    } else {
        from_csv(&disk::as_text(&bytes)).map(|rows| vec![(String::new(), rows)])
    };
    sheets.map_err(|why| why.in_file(&path.display().to_string()))
}

/// Whether the `bytes` of a file are in one of Excel's own formats.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

fn from_workbook(bytes: Vec<u8>) -> Result<Vec<(String, Vec<Row>)>, Failure> {
    let unreadable = |error: calamine::Error| {
        Failure::from(text!(
            "the workbook cannot be read ({error}); remove any password, and save it again as .xlsx",
            "无法读取此工作簿（{error}）；请去掉密码（如有），重新另存为 .xlsx 文件",
        ))
    };
    // calamine reads every kind of workbook, but does not give the formats of numbers.
    let formats = Package::read(&bytes, Kind::Excel).and_then(Workbook::read);
    let formats = formats.map_or(Vec::new(), |it| it.sheets);
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible {
            let mut range = workbook.worksheet_range(&sheet.name).map_err(unreadable)?;
            let merged = match &mut workbook {
                Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&sheet.name).ok(),
                Sheets::Xls(book) => book.merge_cells_by_sheet_name(&sheet.name).ok(),
                _ => None,
            };
            if let Some(own) = formats.iter().find(|it| it.name == sheet.name) {
                restore_percentages(&mut range, &own.percentages);
            }
            fill_merged_cells(&mut range, &merged.unwrap_or_default());
            let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
            let rows = (first..).zip(range.rows());
            let rows =
                rows.filter_map(|(number, cells)| Row::new(number, cells.iter().map(as_shown)));
            sheets.push((tidied(&sheet.name), rows.collect()));
        }
    }
    Ok(sheets)
}

/// Excel stores a typed `85%` as 0.85, and `100%` as 1, which would be read as points.
fn restore_percentages(range: &mut Range<Data>, places: &[Place]) {
    for &Place { row, column } in places {
        if let Some(share) = range.get_value((row, column)).and_then(Data::get_float) {
            let percent = (share * 1e6).round() / 1e4;
            range.set_value((row, column), Data::String(format!("{percent}%")));
        }
    }
}

/// A cell that is merged over several rows, such as a team's number, belongs to each of them. The
/// file has its value only in the first.
fn fill_merged_cells(range: &mut Range<Data>, merged: &[Dimensions]) {
    let (Some((first_row, _)), Some((last_row, _))) = (range.start(), range.end()) else {
        return;
    };
    let is_used = |cells: &[Data]| cells.iter().any(|cell| *cell != Data::Empty);
    let are_used = range.rows().map(is_used).collect_vec();
    for &Dimensions { start, end } in merged {
        let Some(value) = range.get_value(start).cloned() else {
            continue;
        };
        for row in start.0 + 1..=end.0.min(last_row) {
            if are_used[(row - first_row) as usize] {
                range.set_value((row, start.1), value.clone());
            }
        }
    }
}

fn as_shown(cell: &Data) -> String {
    match cell {
        Data::Float(number) if *number >= LEAST_ROUNDED => format!("{number:E}"),
        Data::Int(number) if *number as f64 >= LEAST_ROUNDED => format!("{number:E}"),
        _ => cell.to_string(),
    }
}

/// Refuses a `text` that is not CSV at all.
pub fn check_csv(text: &str) -> Result<(), Failure> {
    // Academic-affairs systems often give a web page the extension `.xls`.
    if regex!(r"(?i)\A\s*<(?:[!?]|html|table|meta|head|style)").is_match(text) {
        return Err(text!(
            "this is a web page and not a table; open it in Excel, and save it as .xlsx",
            "此文件其实是网页；请用 Excel 打开后另存为 .xlsx 文件",
        )
        .into());
    }
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err(text!(
            "the encoding is unknown; save it as \"CSV UTF-8\" or as .xlsx",
            "无法识别文件的编码；请另存为“CSV UTF-8”或 .xlsx 文件",
        )
        .into());
    }
    Ok(())
}

fn from_csv(text: &str) -> Result<Vec<Row>, Failure> {
    check_csv(text)?;
    // Chinese text contains full-width commas too, so they separate cells only in a line with no
    // other separator.
    let mut lines = text
        .lines()
        .map(|line| match line.contains([',', ';', '\t']) {
            true => line.to_owned(),
            false => line.replace('，', ","),
        });
    let text = lines.join("\n");
    let (mut rows, mut number, mut done) = (Vec::new(), 1, 0);
    for (range, record) in csv_records(&text, delimiter_of(&text))? {
        number += text[done..range.start].matches('\n').count();
        done = range.start;
        rows.extend(Row::new(number, record.iter()));
    }
    Ok(rows)
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The sign that leaves the fewest rows of a CSV `text` in one piece.
pub fn delimiter_of(text: &str) -> u8 {
    let badness = |&sign: &u8| {
        let records = csv_reader(text, sign).into_records().flatten();
        let are_whole = records.map(|record| record.len() == 1).collect_vec();
        let count = are_whole.iter().filter(|&&it| it).count();
        (count, are_whole.first().copied())
    };
    (*b",\t;").into_iter().min_by_key(badness).unwrap_or(b',')
}

/// The rows of a CSV `text` as they are, each with its place in the text, without its line break.
pub fn csv_records(
    text: &str,
    delimiter: u8,
) -> Result<Vec<(ops::Range<usize>, StringRecord)>, Failure> {
    let (mut reader, mut record) = (csv_reader(text, delimiter), StringRecord::new());
    let (mut records, mut from) = (Vec::new(), 0);
    while reader
        .read_record(&mut record)
        .expect("text in memory has rows of any length")
    {
        let to = reader.position().byte() as usize;
        let line = text[from..to].trim_start_matches(['\r', '\n']);
        let start = to - line.len();
        let line = line.trim_end_matches(['\r', '\n']);
        if to == text.len() && line.trim().contains('\n') && line.matches('"').count() % 2 == 1 {
            let why = text!("a quotation mark is never closed", "引号没有配对");
            return Err(at_row(text[..start].matches('\n').count() + 1, why.into()));
        }
        records.push((start..start + line.len(), record.clone()));
        from = to;
    }
    Ok(records)
}

impl Row {
    fn new(number: usize, cells: impl Iterator<Item: AsRef<str>>) -> Option<Row> {
        let cells = cells.map(|cell| tidied(cell.as_ref())).collect_vec();
        let is_empty = cells.iter().all(String::is_empty);
        (!is_empty).then_some(Row { number, cells })
    }

    /// Empty if there is no such column, or the row is too short.
    pub(crate) fn cell(&self, column: Option<usize>) -> &str {
        column
            .and_then(|at| self.cells.get(at))
            .map_or("", |cell| cell)
    }

    /// A cell that may hold a student number.
    pub(crate) fn id(&self, column: Option<usize>) -> Result<String, Failure> {
        student_number(self.cell(column)).map_err(|why| self.fault(why))
    }

    /// Tries the `headers` in order, and returns the columns of the first one that is present.
    pub(crate) fn columns(&self, headers: &[&str]) -> Vec<usize> {
        let own = self.cells.iter().map(|cell| as_header(cell)).collect_vec();
        // A header may be in both languages, as in `姓名 Name`.
        let is_it = |cell: &str, header: &str| {
            cell == header || cell.trim_matches(|c: char| c.is_ascii_alphabetic()) == header
        };
        let columns = |header: &&str| {
            own.iter()
                .positions(|cell| is_it(cell, header))
                .collect_vec()
        };
        let mut found = headers.iter().map(columns);
        found
            .find(|columns| !columns.is_empty())
            .unwrap_or_default()
    }

    /// A failure that names this row.
    pub(crate) fn fault(&self, why: impl Into<Failure>) -> Failure {
        at_row(self.number, why.into())
    }
}

/// Reads a `cell` that may hold a student number, which Excel may have reformatted or rounded.
pub fn student_number(cell: &str) -> Result<String, Failure> {
    let id = tidied(cell);
    let id = half_width(&id);
    if regex!(r"(?i)^\d(?:[.,]\d+)?E\+?\d+$").is_match(&id) && id.contains(['.', ',', '+']) {
        if let Some(digits) = all_digits_of(&id) {
            return Ok(digits);
        }
        return Err(Failure::from(text!(
            "Excel has rounded a student number to {id}; format the column as text, and enter the numbers again",
            "学号被 Excel 舍入成了 {id}；请把该列设为“文本”格式后重新填入学号",
        )));
    }
    // As Excel shows a number in a column with decimals or thousands separators.
    let shown = regex!(
        r"^(?:(\d+|\d{1,3}(?:[, '’]\d{3})+)(?:\.0+|,00?)?|(\d{1,3}(?:\.\d{3}){2,})(?:,0+)?)$"
    );
    Ok(match shown.captures(&id).map(|found| found.extract()) {
        Some((_, [number])) => number.chars().filter(char::is_ascii_digit).collect(),
        None => id.into_owned(),
    })
}

/// The digits of a number such as `2.025010101E+09`, if none of them has been rounded away.
fn all_digits_of(number: &str) -> Option<String> {
    let (mantissa, exponent) = number.split_once(['E', 'e'])?;
    let digits = mantissa.replace(['.', ','], "");
    let is_whole = exponent.parse() == Ok(digits.len() - 1);
    (is_whole && digits.parse().is_ok_and(|it: f64| it < LEAST_ROUNDED)).then_some(digits)
}

/// In lower case, and without punctuation, spaces or a remark in brackets.
pub(crate) fn as_header(cell: &str) -> String {
    let cell = half_width(cell).to_lowercase();
    let before_remark = cell.split('(').next().unwrap_or(&cell);
    before_remark
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// The cell on one line, without the tricks that force text in Excel: `'007` and `="007"`.
fn tidied(cell: &str) -> String {
    let cell = composed(&cell.replace(['\u{FEFF}', '\u{200B}'], ""));
    let cell = cell.split_whitespace().join(" ");
    let quoted = regex!(r#"^=?"([^"]*)"$"#).captures(&cell);
    let cell = quoted.as_ref().map_or(cell.as_str(), |quoted| &quoted[1]);
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    cell.chars().take(LONGEST_CELL).map(visible).collect()
}

/// Puts the `number` of a row in front of a failure.
pub fn at_row(number: usize, why: Failure) -> Failure {
    let Text { en, zh } = why.text();
    text!("row {number}: {en}", "第 {number} 行：{zh}").into()
}

#[cfg(test)]
mod tests {
    use rust_xlsxwriter::Format;

    #[test]
    fn a_percentage_in_a_workbook_is_read_as_it_was_typed() {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        let cells = [(0.85, "0%"), (1.0, "0.0%"), (0.5, "0.0"), (85.0, "0\"%\"")];
        for (column, (number, format)) in (0..).zip(cells) {
            let format = Format::new().set_num_format(format);
            sheet.write_with_format(0, column, number, &format).unwrap();
        }
        let sheets = super::from_workbook(workbook.save_to_buffer().unwrap()).unwrap();
        assert_eq!(sheets[0].1[0].cells, ["85%", "100%", "0.5", "85"]);
    }
}
