//! Keeps a copy of each upload that matches no student, for the instructor to look at.

use std::path::Path;

use itertools::Itertools;
use lab_course::disk::{self, cannot_write};
use lab_course::{Failure, Language};
use walkdir::WalkDir;

use super::Run;
use crate::gradebook::Ungraded;
use crate::intake::Unmatched;

/// Enough to tell whose an upload is.
const MOST_SOURCE_FILES: usize = 50;
const LARGEST_SOURCE_MIB: u64 = 1;

/// Students put their name or number in a comment at the top of a file.
const HEADING_LINES: usize = 20;

impl Run<'_> {
    /// Fails only if the results folder cannot be written to.
    pub(super) fn keep_unmatched(&self, unmatched: &Unmatched) -> Result<Ungraded, Failure> {
        let Unmatched { name, why, .. } = unmatched;
        let mut ungraded = Ungraded {
            source: name.clone(),
            reason: why.message(self.grader.lang).to_owned(),
            ..Ungraded::default()
        };
        let Some(hand_in) = &unmatched.hand_in else {
            return Ok(ungraded);
        };
        let work = self.folder.work();
        let scratch = tempfile::tempdir_in(&work).map_err(|error| cannot_write(&work, error))?;
        let is_confined = self.grader.builder.settings().is_confined;
        // Any damage is reported once the upload has been given to a student.
        let unpacked = self
            .class
            .unpack(hand_in, scratch.path(), is_confined)
            .unwrap_or_default();
        let reports =
            (self.folder).keep_reports(&format!("unmatched/{name}"), &unpacked.reports)?;
        let sources = source_files(&scratch.path().join(name));
        let texts = sources.iter().map(|(path, text)| (&**path, &**text));
        self.folder.keep_source("unmatched", name, texts.clone())?;
        let folder = format!("sources/unmatched/{name}");
        ungraded
            .files
            .extend(texts.clone().map(|(path, _)| format!("{folder}/{path}")));
        ungraded.files.extend(reports.iter().cloned());
        ungraded.folder = (!sources.is_empty()).then_some(folder);
        ungraded.rename_path = Some(self.class.rename_path(hand_in, name));

        let directory = &self.class.directory;
        let headings =
            texts.flat_map(|(path, text)| text.lines().take(HEADING_LINES).chain([path]));
        let clues = headings.chain(reports.iter().map(String::as_str));
        let students = (directory.mentioned_in(name).into_iter())
            .chain(clues.flat_map(|clue| directory.named_clearly(clue)))
            .chain(unmatched.students.iter().copied());
        let handle = |at: usize| self.class.hand_ins[at].handle.clone();
        ungraded.possible_students = students.unique().map(handle).collect();
        Ok(ungraded)
    }
}

/// The path and the text of the source files in an `upload`, which may itself be one.
fn source_files(upload: &Path) -> Vec<(String, String)> {
    let entries = WalkDir::new(upload)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = entries.filter(|it| it.file_type().is_file() && Language::of(it.path()).is_some());
    let read = |entry: walkdir::DirEntry| {
        let path = match entry.depth() {
            0 => Path::new(entry.file_name()),
            _ => entry.path().strip_prefix(upload).ok()?,
        };
        let bytes = disk::read_at_most(entry.path(), LARGEST_SOURCE_MIB).ok()?;
        Some((disk::with_slashes(path), disk::as_text(&bytes)))
    };
    let nearest_first = files.sorted_by_key(walkdir::DirEntry::depth);
    nearest_first
        .filter_map(read)
        .take(MOST_SOURCE_FILES)
        .collect()
}
