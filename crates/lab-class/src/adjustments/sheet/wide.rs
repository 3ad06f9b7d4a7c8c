//! A sheet with a row for each student, and a column for each item.

use std::ops::Range;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::regex;
use lab_kit::{half_width, text};

use super::headings::{self, Heading, IDS, NAMES, Role};
use super::long::Columns;
use super::{Item, Reader, Value, doubt_percentage};
use crate::adjustments::written::Written;
use crate::table::Row;

/// One list of students. A printed form may have two side by side, or one on each page.
struct List<'a> {
    header: &'a Row,
    headings: Vec<Heading>,
    /// The rows, each with its student's handle.
    rows: Vec<(&'a Row, String)>,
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

    fn read_list(&mut self, list: &List) -> Result<(), Failure> {
        let marks = list
            .headings
            .iter()
            .filter_map(|heading| match &heading.meaning {
                Some((item, Role::Mark)) => Some((item, &heading.text)),
                _ => None,
            });
        if let Some((_, text)) = marks.clone().duplicates_by(|&(item, _)| item).next() {
            return Err(list.header.fault(text!(
                "“{text}” and another column are for the same item; rename one of the two",
                "“{text}”与另一列是同一个评分项，请给其中一列改名",
            )));
        }
        let has_parts = marks.clone().any(|(item, _)| *item != Item::Total);
        // Notes come last, so that they can tell whether the student already has a total.
        let is_notes = |it: &&Heading| matches!(it.meaning, Some((_, Role::Notes)));
        for heading in list.headings.iter().sorted_by_key(is_notes) {
            match &heading.meaning {
                Some((item, Role::Mark)) => self.read_marks(list, heading, item, has_parts)?,
                Some((item, role)) => self.read_others(list, heading, item, *role)?,
                None => self.warn_if_marks(list, heading),
            }
        }
        Ok(())
    }

    fn read_marks(
        &mut self,
        list: &List,
        heading: &Heading,
        item: &Item,
        has_parts: bool,
    ) -> Result<(), Failure> {
        let number = |row| cell(row, heading).parse::<f64>().ok();
        let is_plain = |row| number(row).is_some() && !cell(row, heading).starts_with(['+', '-']);
        let plain = list.rows.iter().filter(|(row, _)| is_plain(row)).count();
        let is_of_sums = *item == Item::Total && has_parts && plain > 2.max(list.rows.len() / 2);
        if is_of_sums {
            self.warn(list.header, heading.sums_are_not_used());
        }
        let out_of = heading.out_of.unwrap_or(self.rubric.max(item));
        let mut numbers = Vec::new();
        for (row, student) in list
            .rows
            .iter()
            .filter(|it| !(is_of_sums && is_plain(it.0)))
        {
            let fault = |why: Failure| row.fault(why.in_file(&heading.text));
            let written = self.rubric.read(item, cell(row, heading), heading.out_of);
            let written = written.map_err(fault)?;
            if let Some(doubt) = number(row).and_then(|it| doubt_percentage(it, out_of)) {
                return Err(fault(doubt));
            }
            numbers.extend(written.plain_number());
            self.add(row, student, item.clone(), Value::of(written))?;
        }
        if heading.out_of.is_none() && out_of == 100.0 {
            (heading.check_weight(&numbers)).map_err(|why| list.header.fault(why))?;
            self.unscaled
                .entry(item.clone())
                .or_default()
                .extend(numbers);
        }
        Ok(())
    }

    /// Reads a column of changes, comments or notes.
    fn read_others(
        &mut self,
        list: &List,
        heading: &Heading,
        item: &Item,
        role: Role,
    ) -> Result<(), Failure> {
        for (row, student) in &list.rows {
            let cell = cell(row, heading);
            let value = match role {
                Role::Reason => Value {
                    written: Written::default(),
                    reason: cell.to_owned(),
                },
                Role::Notes => {
                    let present = self.sheet.values.get(&(student.clone(), item.clone()));
                    let written = self.rubric.read(item, cell, None).unwrap_or_default();
                    let has_mark = present.is_some_and(|it| it.written.mark.is_some());
                    if written.absence().is_none() || has_mark {
                        continue;
                    }
                    Value::of(written)
                }
                _ => {
                    let is_unsigned = half_width(cell).starts_with(|c: char| c.is_ascii_digit());
                    let sign = if role == Role::Penalty { "-" } else { "+" };
                    let signed = format!("{}{cell}", if is_unsigned { sign } else { "" });
                    let written = self.rubric.read(item, &signed, None);
                    Value::of(written.map_err(|why| row.fault(why.in_file(&heading.text)))?)
                }
            };
            self.add(row, student, item.clone(), value)?;
        }
        Ok(())
    }

    fn warn_if_marks(&mut self, list: &List, heading: &Heading) {
        let is_mark = |(row, _): &(&Row, String)| {
            let written = self.rubric.read(&Item::Total, cell(row, heading), None);
            written.is_ok_and(|it| !it.is_empty())
        };
        if !heading.is_about_the_student() && list.rows.iter().any(is_mark) {
            let text = &heading.text;
            self.warn(
                list.header,
                text!(
                    "the column “{text}” is not read, since it matches no item in course.toml",
                    "“{text}”一列没有读取，因为它与 course.toml 中的评分项对应不上",
                ),
            );
        }
    }
}

/// A dash or a slash fills a cell that has no mark.
fn cell<'a>(row: &'a Row, heading: &Heading) -> &'a str {
    let cell = row.cell(Some(heading.column));
    let is_filler = cell.chars().all(|c| "-－—–/／\\".contains(c));
    if is_filler { "" } else { cell }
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
