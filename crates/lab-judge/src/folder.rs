//! The entries of a folder that need not be there.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// What lies directly in `folder`, or nothing if it cannot be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// Those of its entries whose names begin with `start`.
pub(crate) fn entries_starting(folder: &Path, start: &str) -> Vec<PathBuf> {
    let has_start = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with(start)
    };
    entries(folder).filter(has_start).collect()
}

/// Deletes an entry, be it a file or a folder.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))
}
