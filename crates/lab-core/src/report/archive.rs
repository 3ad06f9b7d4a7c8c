//! A hand-in that is still in its zip.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::cannot_write;
use lab_course::{CourseSettings, Failure, Limits};
use tempfile::TempDir;

use crate::Installation;

/// The contents of an archive, in a temporary folder that lasts as long as this value.
#[derive(Debug)]
pub struct OpenArchive {
    /// The student's own folder within it.
    pub root: PathBuf,
    /// Why some files could not be unpacked.
    pub unread: Vec<Failure>,
    _scratch: TempDir,
}

impl OpenArchive {
    /// Whether `path` is a zip or another archive.
    pub fn is_at(path: &Path) -> bool {
        path.is_file() && lab_class::is_archive(&path.to_string_lossy())
    }

    /// Unpacks the archive at `path`, with the same precautions as `grade`.
    pub fn unpack(
        path: &Path,
        cardlab: &Installation,
        course: &CourseSettings,
    ) -> Result<OpenArchive, Failure> {
        let scratch = TempDir::new().map_err(|error| cannot_write(&std::env::temp_dir(), error))?;
        let is_confined = cardlab.build_settings(Limits::USUAL).is_confined;
        let unread = lab_class::unpack_whole(path, scratch.path(), course, is_confined)?;
        // A folder that was zipped by hand lies one level down, or more.
        let mut root = scratch.path().to_owned();
        while let Some(inner) = only_folder_in(&root) {
            root = inner;
        }
        Ok(OpenArchive {
            root,
            unread,
            _scratch: scratch,
        })
    }
}

/// `src` is a part of a program, and not a folder around it.
fn only_folder_in(folder: &Path) -> Option<PathBuf> {
    let entry = fs::read_dir(folder).ok()?.flatten().exactly_one().ok()?;
    Some(entry.path()).filter(|path| path.is_dir() && !path.ends_with("src"))
}
