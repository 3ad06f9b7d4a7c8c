//! Reads each column of a list of students.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::{half_width, text};

use super::headings::{Heading, Role};
use super::wide::List;
use super::{Item, Reader, Value, doubt_percentage};
use crate::adjustments::written::Written;
use crate::table::Row;

impl Reader<'_> {
    pub(super) fn read_list(&mut self, list: &List) -> Result<(), Failure> {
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
        // An item may be the sum of its criteria, and notes give way to a total.
        let order = |heading: &&Heading| match heading.meaning {
            Some((Item::Criterion(..), _)) => 0,
            Some((_, Role::Notes)) => 2,
            _ => 1,
        };
        for heading in list.headings.iter().sorted_by_key(order) {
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
            if number(row).is_some_and(|it| self.is_subtotal(list, student, item, it, out_of)) {
                continue;
            }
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

    /// Whether `number` only adds up the item's criteria in this list, as a formula would, with a
    /// blank as 0. As a mark, it would hide a missing criterion and any later change to one.
    fn is_subtotal(
        &self,
        list: &List,
        student: &str,
        item: &Item,
        number: f64,
        out_of: f64,
    ) -> bool {
        let (mut points, mut max) = (0.0, 0.0);
        for (criterion, role) in list.headings.iter().flat_map(|it| &it.meaning) {
            let is_own = matches!(criterion, Item::Criterion(name, _) if *name == item.key());
            if is_own && *role == Role::Mark {
                let full = self.rubric.max(criterion);
                let value = self
                    .sheet
                    .values
                    .get(&(student.to_owned(), criterion.clone()));
                points += value
                    .and_then(|it| it.written.score(None, full))
                    .unwrap_or(0.0);
                max += full;
            }
        }
        let is_near = |sum: f64| (sum - number).abs() <= 0.5;
        max > 0.0 && (is_near(points) || is_near(points * out_of / max))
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
pub(super) fn cell<'a>(row: &'a Row, heading: &Heading) -> &'a str {
    let cell = row.cell(Some(heading.column));
    let is_filler = cell.chars().all(|c| "-－—–/／\\".contains(c));
    if is_filler { "" } else { cell }
}
