//! The instructor's own sheet, which has a row for each mark or a row for each student.

mod columns;
mod headings;
mod long;
mod start;
#[cfg(test)]
mod tests;
mod wide;

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::merge::Value;
use super::rubric::{Item, Rubric};
use super::students::Register;
use crate::table::{self, Row};

/// What the sheet says.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// By the student's handle and the item.
    pub(super) values: BTreeMap<(String, Item), Value>,
    pub(super) warnings: Vec<Failure>,
    /// Whether it holds anything that we did not write ourselves.
    is_filled_in: bool,
}

/// A sheet that is being read.
struct Reader<'a> {
    rubric: &'a Rubric,
    register: &'a Register,
    sheet: Sheet,
    /// The rows that each value comes from, with what they say.
    rows: BTreeMap<(String, Item), Vec<(usize, Value)>>,
    /// The plain numbers of each item, where nothing says what they are out of.
    unscaled: BTreeMap<Item, Vec<f64>>,
}

impl Sheet {
    pub(super) fn read(
        path: &Path,
        rubric: &Rubric,
        register: &Register,
    ) -> Result<Sheet, Failure> {
        let tables = table::read(path)?;
        let in_file = |why: Failure| why.in_file(&path.display().to_string());
        let mut reader = Reader {
            rubric,
            register,
            sheet: Sheet::default(),
            rows: BTreeMap::new(),
            unscaled: BTreeMap::new(),
        };
        reader.read_all(&tables).map_err(in_file)?;
        reader.doubt_scales();
        let mut sheet = reader.sheet;
        sheet.warnings = sheet.warnings.into_iter().map(in_file).collect();
        Ok(sheet)
    }
}

impl Reader<'_> {
    fn read_all(&mut self, tables: &[Vec<Row>]) -> Result<(), Failure> {
        let rubric = self.rubric;
        let is_wide = |rows: &Vec<Row>| {
            header_of(rows).is_some_and(|at| !long::is_whole_header(&rows[at], rubric))
        };
        let (wide, others): (Vec<_>, Vec<_>) = tables.iter().partition(|rows| is_wide(rows));
        // A teacher's workbook may also have sheets of statistics, of rules, or of names alone.
        let mut refusals = Vec::new();
        for rows in &wide {
            self.sheet.is_filled_in = true;
            if !self.read_wide(rows)? {
                let header = &rows[header_of(rows).unwrap_or(0)];
                refusals.push(header.fault(headings::expected(rubric)));
            }
        }
        let has_wide = refusals.len() < wide.len();
        match refusals.first() {
            Some(refusal) if !has_wide => return Err(refusal.clone()),
            _ => self.sheet.warnings.extend(refusals),
        }
        for rows in others {
            let header = header_of(rows);
            let has_item = |row: &Row| rubric.find(row.cell(Some(1))).is_some();
            let has_student = |row: &Row| self.register.find(row.cell(Some(0))).is_ok();
            if header.is_some()
                || !has_wide
                || rows.iter().any(|it| has_item(it) && has_student(it))
            {
                self.read_long(rows, header)?;
            }
        }
        Ok(())
    }

    /// The handle of the student `who`. If there is none, the hand-in may not have arrived yet.
    fn student(&mut self, row: &Row, who: &str) -> Option<String> {
        let found = self.register.find(who).map(str::to_owned);
        found.map_err(|why| self.warn(row, why)).ok()
    }

    fn warn(&mut self, row: &Row, why: impl Into<Failure>) {
        self.sheet.warnings.push(row.fault(why));
    }

    /// An item may have one mark, and any number of different changes and comments.
    fn add(&mut self, row: &Row, student: &str, item: Item, new: Value) -> Result<(), Failure> {
        if new.is_empty() {
            return Ok(());
        }
        let key = (student.to_owned(), item);
        let earlier = self.rows.entry(key.clone()).or_default();
        let clashes = |old: &Value| {
            let are_both_marks = old.written.mark.is_some() && new.written.mark.is_some();
            are_both_marks || (*old == new && !new.written.is_empty())
        };
        if let Some((number, _)) = earlier.iter().find(|(_, old)| clashes(old)) {
            return Err(row.fault(text!(
                "row {number} already has this student's mark for this item, in this sheet or in another; keep one of the two",
                "第 {number} 行已有该生此项的分数（也可能在另一张工作表中），请只保留其中一行",
            )));
        }
        earlier.push((row.number, new.clone()));
        let reasons = earlier.iter().map(|(_, value)| &value.reason);
        let value = self.sheet.values.entry(key).or_default();
        value.reason = reasons.filter(|it| !it.is_empty()).unique().join("; ");
        value.written.mark = value.written.mark.take().or(new.written.mark);
        value.written.changes.extend(new.written.changes);
        Ok(())
    }

    /// Warns of a manual item whose marks look as if they were out of its weight.
    fn doubt_scales(&mut self) {
        for (name, weight) in &self.rubric.course.manual {
            let numbers = self.unscaled.get(&Item::Manual(name.clone()));
            let numbers = numbers.into_iter().flatten().filter(|&&it| it > 0.0);
            let small = numbers.clone().filter(|&it| it <= weight).count();
            if *weight < 100.0 && 2 * small > numbers.count() {
                self.sheet.warnings.push(Failure::from(text!(
                    "most marks for “{name}” are {weight} or less, and were read as out of 100. If \
                     they are out of {weight}, write each as N/{weight}, or head their column \
                     “{name} (out of {weight})”",
                    "“{name}”的分数大多不超过 {weight}，现按百分制计算。如果满分是 {weight}，请写成“得分/{weight}”，或把该列的表头写成“{name}（{weight}分）”",
                )));
            }
        }
    }
}

fn header_of(rows: &[Row]) -> Option<usize> {
    let is_header = |row: &Row| long::is_header(row) || headings::student_column(row).is_some();
    rows.iter().position(is_header)
}

/// Excel stores `85%` as 0.85, and nobody gives less than one point out of 100.
fn doubt_percentage(number: f64, out_of: f64) -> Option<Failure> {
    (out_of == 100.0 && number > 0.0 && number < 1.0).then(|| {
        Failure::from(text!(
            "{number} is less than one point out of 100, and may be a percentage that Excel has \
             changed; write the points, as in 85, and not 0.85 or 85%",
            "{number} 按百分制不足 1 分，可能是被 Excel 转换过的百分数；请直接填写分数，如 85，不要写成 0.85 或 85%",
        ))
    })
}
