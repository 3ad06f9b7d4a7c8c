//! Paths as the user would write them.

use std::path::{self, Component, Path, PathBuf};

/// `path` without a leading `./`.
pub fn tidied(path: &Path) -> &Path {
    let rest = path.strip_prefix(".").ok();
    rest.filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
}

/// A path for the user to read: relative to the working folder, if it is inside that folder.
pub fn from_here(path: &Path) -> PathBuf {
    let [whole, here] = [path, Path::new(".")].map(whole_path);
    let shortest = whole.strip_prefix(here).unwrap_or(path);
    tidied(shortest).to_owned()
}

/// The absolute path, with each `..` resolved. The file need not exist.
pub fn whole_path(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
    }
    whole
}

/// The extension of a file's name, in lower case. Empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Whether both paths exist and name the same file or folder.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// `path` if it is a folder, and else the folder that it is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    if path.is_dir() {
        path
    } else {
        parent.unwrap_or(Path::new("."))
    }
}
