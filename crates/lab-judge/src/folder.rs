//! Looking into a folder that need not be there.

use std::fs;
use std::path::{Path, PathBuf};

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
