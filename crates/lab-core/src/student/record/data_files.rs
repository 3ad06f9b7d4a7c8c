//! The files that a program finds when it is recorded or replayed.

use std::ffi::OsStr;
use std::fs;

use lab_course::{DataFiles, disk};
use lab_judge::is_passed_over;
use walkdir::{DirEntry, WalkDir};

use crate::student::TopicWork;

/// What students call their data files. A file with no extension is nearly always a program.
const EXTENSIONS: [&str; 14] = [
    "bin", "cfg", "cod", "code", "csv", "dat", "data", "db", "huf", "in", "ini", "json", "txt",
    "xml",
];
const DEEPEST: usize = 3;
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 8 << 20;

/// Copies of the data files beside the program of `work`, and the files that its problem `gives`.
pub(crate) fn data_files(work: &TopicWork, gives: Option<&DataFiles>) -> DataFiles {
    let mut files = gives.cloned().unwrap_or_default();
    let Some(home) = work.home() else {
        return files;
    };
    let is_named_in_source = |name: &OsStr| {
        let mut texts = work.source.iter().flat_map(|source| source.texts());
        texts.any(|(_, text)| text.contains(&format!("{}\"", name.display())))
    };
    let is_data = |entry: &DirEntry| {
        let extension = entry.path().extension().unwrap_or_default();
        EXTENSIONS
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
            || is_named_in_source(entry.file_name())
    };
    let entries = WalkDir::new(home).min_depth(1).max_depth(DEEPEST);
    let entries = (entries.sort_by_file_name().into_iter())
        .filter_entry(|it| !is_passed_over(&it.file_name().to_string_lossy()));
    let found = entries
        .flatten()
        .filter(|it| it.file_type().is_file() && is_data(it));
    let mut room = MOST_BYTES;
    for entry in found.take(MOST_FILES) {
        let size = entry.metadata().map_or(u64::MAX, |facts| facts.len());
        if size <= room
            && let (Ok(name), Ok(bytes)) = (entry.path().strip_prefix(home), fs::read(entry.path()))
        {
            room -= size;
            files.given.insert(disk::with_slashes(name), bytes.into());
        }
    }
    files
}
