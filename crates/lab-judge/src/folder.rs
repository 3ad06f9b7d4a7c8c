//! Lists the entries of a folder that may not exist.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The entries directly in `folder`, or none if it cannot be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The entries of `folder` whose names begin with `start`.
pub(crate) fn entries_starting(folder: &Path, start: &str) -> Vec<PathBuf> {
    let has_start = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with(start)
    };
    entries(folder).filter(has_start).collect()
}

/// Deletes a file or a folder.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))
}
