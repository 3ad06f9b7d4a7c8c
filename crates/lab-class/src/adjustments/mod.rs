//! The marks and comments that an instructor gives by hand.
//!
//! They come from two files. The instructor's `sheet` is only read, since Excel may have it open.
//! The marking page adds its entries to the `journal`. `merge` decides between the two, and `apply`
//! puts the result into the gradebook.

mod apply;
mod doubts;
mod entering;
mod journal;
mod merge;
mod rubric;
mod sheet;
mod students;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod written;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lab_course::{CourseSettings, Exercise, Failure, disk};
use lab_kit::text;

use crate::table;
use journal::Journal;
use merge::{Field, Merged};
use rubric::Rubric;
use sheet::Sheet;
use students::Register;

pub use entering::Refusal;
pub use journal::Entry;
pub(crate) use rubric::Item;
pub use rubric::squeezed;
pub use students::Students;

/// What the sheet and the journal say about each student.
#[derive(Debug)]
pub struct Adjustments {
    rubric: Rubric,
    register: Register,
    sheet_path: PathBuf,
    /// The sheet's file when it was last read.
    sheet_bytes: Option<Vec<u8>>,
    sheet: Sheet,
    /// Why the sheet cannot be read any more, although it could be at first.
    sheet_fault: Option<Failure>,
    journal: Journal,
    merged: Merged,
    /// Warnings about other files that look like the sheet.
    strays: Vec<Failure>,
}

impl Adjustments {
    /// The sheet's usual name.
    pub const FILE: &str = "adjustments.csv";

    /// The name of the marking page's journal, in the results.
    pub const JOURNAL: &str = "marking.toml";

    /// Reads the `sheet`, and the journal in the `results` folder. Neither has to exist yet.
    pub fn load(
        sheet: &Path,
        results: &Path,
        students: Students,
        course: &CourseSettings,
        exercises: &[Exercise],
    ) -> Result<Adjustments, Failure> {
        let mut adjustments = Adjustments {
            rubric: Rubric {
                course: course.clone(),
                exercises: exercises.to_vec(),
            },
            register: Register::new(students, course, exercises),
            sheet_path: sheet.to_owned(),
            sheet_bytes: None,
            sheet: Sheet::default(),
            sheet_fault: None,
            journal: Journal::read(results)?,
            merged: Merged::default(),
            strays: Vec::new(),
        };
        adjustments.refresh_sheet()?;
        adjustments.merge();
        Ok(adjustments)
    }

    /// The decisions about uploads that were made on the page, each with the number of its entry.
    /// They are needed before the students are known.
    pub(crate) fn renames(results: &Path) -> Result<BTreeMap<String, (usize, String)>, Failure> {
        Ok(Journal::read(results)?.renames())
    }

    /// Reads the files again if they have changed, and returns whether they had. A mistake in the
    /// sheet becomes a warning, so that it does not stop the page from saving.
    pub fn refresh(&mut self) -> Result<bool, Failure> {
        let has_journal_changed = self.journal.refresh()?;
        let has_sheet_changed = self.refresh_sheet().unwrap_or_else(|why| {
            let old = self.sheet_fault.replace(why.clone());
            old.is_none_or(|old| old.text().en != why.text().en)
        });
        if has_journal_changed || has_sheet_changed {
            self.merge();
        }
        Ok(has_journal_changed || has_sheet_changed)
    }

    fn refresh_sheet(&mut self) -> Result<bool, Failure> {
        let path = &self.sheet_path;
        let bytes = (path.exists()).then(|| disk::read_at_most(path, table::LARGEST_FILE_MIB));
        let bytes = bytes.transpose()?;
        if bytes == self.sheet_bytes {
            return Ok(self.sheet_fault.take().is_some());
        }
        self.sheet = match bytes {
            Some(_) => Sheet::read(path, &self.rubric, &self.register)?,
            None => Sheet::default(),
        };
        (self.sheet_bytes, self.sheet_fault) = (bytes, None);
        Ok(true)
    }

    fn merge(&mut self) {
        self.merged = Merged::of(&self.sheet, &self.journal, &self.rubric, &self.register);
    }

    /// Adds a warning that an `other` file, which may also contain marks, is not read.
    pub fn warn_of(&mut self, other: &Path) {
        let (other, own) = (other.display(), self.sheet_path.display());
        self.strays.push(Failure::from(text!(
            "{other} is not read; only {own} is. To use it, name it as `adjustments` in \
             course.toml.",
            "读取的是 {own}，而不是 {other}。如需使用后者，请在 course.toml 中用 adjustments 指定。",
        )));
    }

    /// The warnings about the files themselves.
    fn warnings(&self) -> impl Iterator<Item = &Failure> {
        let of_sheet = self.sheet_fault.iter().chain(&self.sheet.warnings);
        of_sheet.chain(&self.merged.warnings).chain(&self.strays)
    }

    fn field(&self, handle: &str, item: &Item) -> Option<&Field> {
        self.merged.students.get(handle)?.fields.get(item)
    }

    /// Whether any student has a mark by hand for `topic`.
    pub(crate) fn mention(&self, topic: &str) -> bool {
        let item = Item::Topic(topic.to_owned());
        let mut fields = (self.merged.students.values()).filter_map(|it| it.fields.get(&item));
        fields.any(|field| field.value.written.mark.is_some())
    }
}
