//! The empty sheet that `grade` starts.

use std::fs;

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_write};
use lab_kit::layout::width;
use lab_kit::{Lang, text};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::long::HEADERS;
use crate::Adjustments;
use crate::results::csv_bytes;

impl Adjustments {
    /// Writes an empty sheet, unless something has already been entered.
    pub fn start_sheet(&self, lang: Lang) -> Result<(), Failure> {
        let path = &self.sheet_path;
        let is = |kind| (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(kind));
        if is("csv") && !self.sheet.is_filled_in {
            self.start_csv(lang)?;
        } else if is("xlsx") && !path.exists() {
            let bytes = self
                .workbook(lang)
                .map_err(|error| cannot_write(path, error))?;
            disk::write_new(path, &bytes).map_err(|error| cannot_write(path, error))?;
        }
        Ok(())
    }

    /// A row for each manual mark, since instructors' scripts fill in and add such rows.
    fn start_csv(&self, lang: Lang) -> Result<(), Failure> {
        let path = &self.sheet_path;
        let header = HEADERS.map(|names| lang.pick(names[0], names[1]));
        let pairs = (self.rubric.course.manual.iter()).cartesian_product(&self.register.handles);
        let rows = pairs.map(|((item, _), handle)| [handle.as_str(), item, "", ""]);
        let bytes = csv_bytes([header].into_iter().chain(rows));
        if fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        match disk::draft(path, &bytes).and_then(|draft| Ok(draft.persist(path)?)) {
            // If the file exists but cannot be replaced, it is probably open in Excel.
            Err(error) if !path.exists() => Err(cannot_write(path, error)),
            _ => Ok(()),
        }
    }

    /// A row for each student. Every cell is text, so that Excel leaves `8/10` and `+5` as they are.
    fn workbook(&self, lang: Lang) -> Result<Vec<u8>, XlsxError> {
        let course = &self.rubric.course;
        let out_of =
            |name: &str, max: f64| text!("{name} (out of {max})", "{name}（{max}分）").render(lang);
        let mut headers = vec![
            lang.pick("Student ID", "学号").to_owned(),
            lang.pick("Name", "姓名").to_owned(),
        ];
        for (item, _) in &course.manual {
            let criteria = course.criteria_of(item);
            headers.extend(criteria.is_empty().then(|| out_of(item, 100.0)));
            headers.extend(
                criteria
                    .iter()
                    .map(|(name, max)| out_of(&format!("{item}/{name}"), *max)),
            );
        }
        headers.push(lang.pick("Adjustment", "加减分").to_owned());
        headers.push(lang.pick("Comment", "评语").to_owned());

        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_freeze_panes(1, 2)?;
        let text = Format::new().set_num_format("@");
        for (column, header) in (0..).zip(&headers) {
            let least = if usize::from(column) + 1 == headers.len() {
                60
            } else {
                14
            };
            sheet.set_column_width(column, least.max(width(header) + 2) as f64)?;
            sheet.set_column_format(column, &text)?;
            sheet.write_string_with_format(0, column, header, &text.clone().set_bold())?;
        }
        for (row, cells) in (1..).zip(self.register.numbers_and_names()) {
            sheet.write_row_with_format(row, 0, cells, &text)?;
        }
        workbook.save_to_buffer()
    }
}
