//! Forms with a row for each student: the registrar's workbook, and the files of course platforms.
//!
//! Each kind of form decides which cells mean what. All of them find their students with
//! [`students`], and write through a [`Filler`], which erases nothing.

mod canvas;
mod csv_file;
mod filler;
mod moodle;
mod notes;
mod register;
mod students;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::slice;

use lab_course::{Failure, disk};
use lab_kit::text;
use lab_office::excel::{Sheet, Workbook};
use lab_office::{Kind, Package};

use crate::Vocabulary;
use canvas::CanvasGradebook;
use csv_file::CsvFile;
use filler::Filler;
use moodle::MoodleWorksheet;

/// A workbook or a CSV file that is to be filled in.
#[derive(Debug)]
pub struct TableForm(Source);

#[derive(Debug)]
enum Source {
    Workbook(Workbook),
    Csv(CsvFile),
}

/// The filled copy of a form.
#[derive(Debug)]
pub struct FilledTable {
    /// The file: an `.xlsx` or a CSV file, as the form was.
    pub bytes: Vec<u8>,
    /// For Moodle's zip of feedback files: each folder's name, and its student's handle.
    pub feedback_folders: Vec<(String, String)>,
    /// What was written under each header.
    pub summary: Vec<Failure>,
    /// What the instructor should look at.
    pub warnings: Vec<Failure>,
}

impl TableForm {
    /// Reads the file at `path`, whatever its extension says.
    pub fn open(path: &Path) -> Result<TableForm, Failure> {
        let bytes = disk::read_at_most(path, lab_class::table::LARGEST_FILE_MIB)?;
        let source = match lab_class::table::is_workbook(&bytes) {
            true => Workbook::read(Package::open(path, Kind::Excel)?).map(Source::Workbook),
            false => CsvFile::read(&bytes).map(Source::Csv),
        };
        let source = source.map_err(|why| why.in_file(&path.display().to_string()));
        source.map(TableForm)
    }

    /// Whether it is a workbook, and not a CSV file.
    pub fn is_workbook(&self) -> bool {
        matches!(self.0, Source::Workbook(_))
    }

    /// Fills in a copy. A cell that has another mark keeps it, unless `may_replace` is set.
    pub fn fill(&self, vocabulary: Vocabulary, may_replace: bool) -> Result<FilledTable, Failure> {
        let sheets = self.sheets();
        let Some(first) = sheets.first() else {
            return Err(text!("it has no worksheet", "其中没有工作表").into());
        };
        let mut filler = Filler::new(vocabulary, sheets, may_replace);
        let (mut feedback_folders, mut is_for_platform) = (Vec::new(), true);
        if let Some(gradebook) = CanvasGradebook::recognise(first) {
            gradebook.fill(&mut filler)?;
        } else if let Some(worksheet) = MoodleWorksheet::recognise(first) {
            feedback_folders = worksheet.fill(&mut filler)?;
        } else {
            register::fill(&mut filler)?;
            is_for_platform = false;
        }
        let bytes = match &self.0 {
            Source::Workbook(workbook) => workbook.with(&filler.changes)?.to_bytes(),
            Source::Csv(file) => file.with(&filler.changes, is_for_platform),
        };
        let (summary, warnings) = filler.notes.finish();
        Ok(FilledTable {
            bytes,
            feedback_folders,
            summary,
            warnings,
        })
    }

    fn sheets(&self) -> &[Sheet] {
        match &self.0 {
            Source::Workbook(workbook) => &workbook.sheets,
            Source::Csv(file) => slice::from_ref(&file.sheet),
        }
    }
}

/// The numbers of the rows that have anything in them.
fn used_rows(sheet: &Sheet) -> Vec<u32> {
    let mut rows: Vec<u32> = sheet.cells.keys().map(|place| place.row).collect();
    rows.dedup();
    rows
}

/// Reads a mark, which may have a decimal comma.
fn number(cell: &str) -> Option<f64> {
    let number = lab_kit::half_width(cell).trim().replace(',', ".").parse();
    number.ok().filter(|it: &f64| it.is_finite())
}
