//! The gradebook in each of its forms.

mod attention;
mod by_hand;
mod comment;
mod concern;
mod course_rules;
mod csv;
mod explain;
mod findings;
mod folder;
mod gradescope;
mod listing;
mod mistakes;
mod objectives;
mod pages;
mod reading;
mod sheet;
mod similar;
mod statistics;
mod unfinished;
mod update;
mod views;
mod xlsx;

use std::io::{self, Write};
use std::path::PathBuf;

use lab_course::{CourseSettings, Failure};
use lab_judge::Problem;
use lab_kit::Lang;
use rayon::prelude::*;
use serde::Serializer;

use crate::Gradebook;
use objectives::ObjectiveSheets;
use pages::Pages;
use reading::{DETAILS, Details};
use sheet::Sheet;

pub(crate) use comment::comment;
pub use concern::Concern;
pub(crate) use csv::csv_bytes;
pub use csv::never_a_formula;
pub use folder::ResultsFolder;
pub(crate) use folder::source_folder;
pub use pages::feedback_path;
pub use reading::read_sources;
pub use views::{ProgramView, StudentView, Undecided};

impl Gradebook {
    /// Writes every file, and only then puts them in place. Returns the backups of files that
    /// someone had changed.
    pub fn save(
        &self,
        folder: ResultsFolder,
        course: &CourseSettings,
        problems: &[Problem],
        lang: Lang,
    ) -> Result<Vec<PathBuf>, Failure> {
        let (sheet, concerns) = (Sheet::of(self, lang), self.concerns(lang));
        let [index, xlsx, csv, json] = ResultsFolder::MAIN_FILES;
        folder.write(json, |file| {
            serde_json::to_writer_pretty(&mut *file, self)?;
            writeln!(file)
        })?;
        folder.write(DETAILS, |file| {
            let details = self.students.iter().map(Details::of);
            Ok(serde_json::Serializer::new(file).collect_seq(details)?)
        })?;
        folder.write(csv, |file| file.write_all(&csv::of(&sheet)))?;
        folder.write(xlsx, |file| {
            let class = self.transcripts(lang);
            let objectives = ObjectiveSheets::new(&course.objectives, &class, lang);
            let workbook = xlsx::of(&sheet, &concerns, &objectives, lang);
            file.write_all(&workbook.map_err(io::Error::other)?)
        })?;

        let pages = Pages::new(self, course, &folder, lang);
        folder.write(index, |file| {
            file.write_all(pages.index(&sheet, &concerns, problems).as_bytes())
        })?;
        self.students.par_iter().try_for_each(|student| {
            let page = pages.feedback(student);
            folder.write(&pages::feedback_path(&student.handle), |file| {
                file.write_all(page.as_bytes())
            })
        })?;
        let entries = concerns.iter().flat_map(|concern| &concern.entries);
        for link in entries.flat_map(|entry| &entry.links) {
            if let Some(sources) = &link.listed_folder {
                let page = pages.listing(sources);
                folder.write(&link.path, |file| file.write_all(page.as_bytes()))?;
            }
        }
        folder.publish()
    }
}
