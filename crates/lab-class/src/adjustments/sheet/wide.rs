//! Finds the lists of students in a sheet that has a row for each student.

use std::ops::Range;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::regex;
use lab_kit::text;

use super::Reader;
use super::columns::cell;
use super::headings::{self, Heading, IDS, NAMES, Role};
use super::long::Columns;
use crate::table::Row;

/// One list of students. A printed form may have two side by side, or one on each page.
pub(super) struct List<'a> {
    pub(super) header: &'a Row,
    pub(super) headings: Vec<Heading>,
    /// The rows, each with its student's handle.
    pub(super) rows: Vec<(&'a Row, String)>,
}

impl Reader<'_> {
    /// Returns whether any column is about an item.
    pub(super) fn read_wide(&mut self, rows: &[Row]) -> Result<bool, Failure> {
        // A header may be repeated, but a word such as 学生 in another column starts nothing.
        let columns = rows.iter().map(headings::student_column).collect_vec();
        let first = columns.iter().flatten().next();
        let starts = columns
            .iter()
            .positions(|it| it.is_some() && it.as_ref() == first);
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut has_items = false;
        for (start, end) in starts.chain([rows.len()]).tuple_windows() {
            refuse_results(&rows[start])?;
            for columns in side_by_side(&rows[start], width) {
                if let Some(list) = self.list(&rows[..end], start, columns)? {
                    has_items = true;
                    self.read_list(&list)?;
                }
            }
        }
        Ok(has_items)
    }

    /// The list whose header is `rows[start]`. `None` if no column is about an item.
    fn list<'a>(
        &mut self,
        rows: &'a [Row],
        start: usize,
        columns: Range<usize>,
    ) -> Result<Option<List<'a>>, Failure> {
        let (header, below) = (&rows[start], &rows[start + 1..]);
        let within = |names: &[&str]| {
            let mut found = header.columns(names).into_iter();
            found.find(|at| columns.contains(at))
        };
        let (id, name) = (within(&IDS), within(&NAMES));
        let is_nameless = |row: &Row| row.cell(id).is_empty() && row.cell(name).is_empty();
        let is_heading = |row: &&Row| is_nameless(row) || headings::is_of_full_marks(row);
        let lower = below.iter().take_while(is_heading).collect_vec();
        let upper = rows[..start].last().filter(|row| is_nameless(row));
        let levels = upper.into_iter().chain([header]).chain(lower.clone());
        let levels = levels.collect_vec();
        let others = columns.filter(|&at| ![id, name].contains(&Some(at)));
        let headings = others.map(|at| Heading::read(&levels, at, self.rubric));
        let headings = headings.collect_vec();

        let is_used = |it: &&Heading| it.meaning.as_ref().is_some_and(|it| it.1 != Role::Notes);
        if !headings.iter().any(|it| is_used(&it)) {
            return Ok(None);
        }
        // A script may add rows of `student,item,score,reason` to any sheet.
        let is_unread = |it: &Heading| it.column == 1 && it.meaning.is_none();
        let takes_long_rows = !headings.iter().any(is_unread);
        let mut students = Vec::new();
        for row in &below[lower.len()..] {
            let is_filled = |it: &Heading| it.meaning.is_some() && !cell(row, it).is_empty();
            if takes_long_rows && self.rubric.find(row.cell(Some(1))).is_some() {
                self.read_long_row(row, &Columns::USUAL)?;
            } else if headings.iter().any(is_filled) {
                let who = format!("{} {}", row.id(id)?, row.cell(name));
                if self.register.find(who.trim()).is_ok() || !is_footer(row) {
                    students.extend(self.student(row, who.trim()).map(|it| (row, it)));
                }
            }
        }
        Ok(Some(List {
            header,
            headings,
            rows: students,
        }))
    }
}

/// The columns of each list. The header of the second repeats the header of the first.
fn side_by_side(header: &Row, width: usize) -> Vec<Range<usize>> {
    let ids = header.columns(&IDS);
    let starts = ids.iter().skip(1).map(|at| at - ids[0]);
    let edges = [0].into_iter().chain(starts).chain([width]);
    edges.tuple_windows().map(|(from, to)| from..to).collect()
}

/// Whether the row holds statistics or signatures.
fn is_footer(row: &Row) -> bool {
    let words = regex!(
        r"平均|均分|合计|最高|最低|人数|比例|百分比|标准差|[签簽][名字]|教师|日期|^(?:说明|备注|注)|^(?:mean|average|median|total|max|min|sign)"
    );
    words.is_match(&headings::label(row))
}

/// A copy of our own results would turn every automatic mark into one that was set by hand.
fn refuse_results(header: &Row) -> Result<(), Failure> {
    let is_ours =
        |cell: &String| ["Notes for the instructor", "备注（仅供教师）"].contains(&&**cell);
    if header.cells.iter().any(is_ours) {
        return Err(header.fault(text!(
            "this is a copy of the results; keep only the columns of numbers, names and your own \
             marks, and delete the others",
            "此表是成绩表的副本；请只保留学号、姓名和人工评分的各列，删去其余各列",
        )));
    }
    Ok(())
}
