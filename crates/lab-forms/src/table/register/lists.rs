//! Finds the lists of students on a sheet. They may stand side by side, or one below another.

use std::ops::Range;

use itertools::Itertools;
use lab_class::{ID_HEADERS, squeezed, table};
use lab_course::Failure;
use lab_judge::regex;
use lab_kit::text;
use lab_office::excel::{Place, Sheet};

use super::headers::{self, Header};
use crate::table::students::Listed;
use crate::table::used_rows;
use crate::{Field, Vocabulary};

const MOST_ROWS: usize = 5000;
const MOST_LISTS: usize = 500;

/// One list, with one column of student numbers.
pub(super) struct List {
    pub(super) sheet: usize,
    /// The column of the student numbers.
    pub(super) id: u32,
    /// The first row of its header.
    pub(super) top: u32,
    pub(super) headers: Vec<Header>,
    pub(super) rows: Vec<(u32, Listed)>,
}

impl List {
    pub(super) fn has(&self, student: &Listed) -> bool {
        self.rows.iter().any(|(_, own)| own.ids == student.ids)
    }
}

pub(super) fn find(
    sheet: &Sheet,
    index: usize,
    vocabulary: Vocabulary,
) -> Result<Vec<List>, Failure> {
    let rows = used_rows(sheet);
    let with_ids = |&row: &u32| Some((row, id_columns(sheet, row, vocabulary)?));
    let tops = rows.iter().filter_map(with_ids).collect_vec();
    if tops.iter().map(|(_, ids)| ids.len()).sum::<usize>() > MOST_LISTS
        || (!tops.is_empty() && rows.len() > MOST_ROWS)
    {
        return Err(Failure::from(text!(
            "a sheet with students may have at most {MOST_ROWS} rows and {MOST_LISTS} headers",
            "列有学生的工作表最多只能有 {MOST_ROWS} 行、{MOST_LISTS} 个表头",
        )));
    }
    let mut lists = Vec::new();
    for (at, (top, ids)) in tops.iter().enumerate() {
        let end = tops.get(at + 1).map_or(u32::MAX, |next| next.0);
        for (id, columns) in ids.iter().zip(side_by_side(sheet, *top, ids)) {
            let header_rows = headers::rows(sheet, Place::new(*top, *id), &columns);
            let headers = headers::read(sheet, &header_rows, columns, vocabulary);
            let is_name = |it: &&Header| vocabulary.field(&it.label) == Some(Field::Name);
            let name = headers.iter().find(is_name).map(|it| it.column);
            let mut list = List {
                sheet: index,
                id: *id,
                top: header_rows.start,
                headers,
                rows: Vec::new(),
            };
            for &row in rows
                .iter()
                .filter(|row| (header_rows.end..end).contains(row))
            {
                let student = student(sheet, row, *id, name);
                let student = student.map_err(|why| table::at_row(row as usize + 1, why))?;
                list.rows.extend(student.map(|it| (row, it)));
            }
            lists.push(list);
        }
    }
    Ok(lists)
}

/// The columns of student numbers, if `row` is a header. Of `ID` and `学号`, only the second is one.
fn id_columns(sheet: &Sheet, row: u32, vocabulary: Vocabulary) -> Option<Vec<u32>> {
    let may_be_header =
        |(_, cell): &(u32, &str)| cell.contains(char::is_alphabetic) && cell.len() < 60;
    let cells = sheet.row(row).filter(may_be_header);
    let ids = cells.filter(|(_, cell)| vocabulary.is_id(cell));
    let rank = |cell: &str| ID_HEADERS.iter().position(|it| *it == squeezed(cell));
    let best = ids.min_set_by_key(|(_, cell)| rank(cell));
    (!best.is_empty()).then(|| best.into_iter().map(|(column, _)| column).collect())
}

/// The columns of each list. Each starts as far to the left of its numbers as the first does.
fn side_by_side(sheet: &Sheet, top: u32, ids: &[u32]) -> Vec<Range<u32>> {
    let first = sheet.row(top).next().map_or(0, |(column, _)| column);
    let text = |column| squeezed(sheet.text(Place::new(top, column)));
    let start = |&id: &u32| {
        let is_repeated = |back: &u32| text(id - back) == text(ids[0] - back);
        id - (1..=ids[0] - first).take_while(is_repeated).count() as u32
    };
    let end = sheet
        .cells
        .keys()
        .map(|it| it.column + 1)
        .max()
        .unwrap_or(0);
    let bounds = ids.iter().map(start).chain([end]).tuple_windows();
    bounds.map(|(start, end)| start..end).collect()
}

/// `None` for a row of statistics or signatures.
fn student(sheet: &Sheet, row: u32, id: u32, name: Option<u32>) -> Result<Option<Listed>, Failure> {
    let id = table::student_number(sheet.text(Place::new(row, id)))?;
    let name = name.map_or("", |column| sheet.text(Place::new(row, column)).trim());
    // A sign such as * marks those who take the course again.
    let number = regex!(r"^[*#△▲☆★ ]*([A-Za-z0-9][A-Za-z0-9 _/-]*?)[*#△▲☆★ ]*(?:\(.*\))?$");
    let number = number.captures(&id).map(|found| found[1].to_owned());
    let number = number.filter(|it| it.contains(char::is_numeric));
    let is_a_name = name.contains(char::is_alphabetic) && !name.contains([':', '：', '%']);
    // A table of statistics below the list has counts in the column of the student numbers.
    let is_student = number.is_some_and(|it| regex!("[0-9]{4}").is_match(&it) || is_a_name);
    Ok(is_student.then(|| Listed {
        account: None,
        ids: vec![id],
        name: name.to_owned(),
    }))
}
