//! Paths as the user would write them.

use std::path::{self, Component, Path, PathBuf};

/// Without a `./` in front.
pub fn tidied(path: &Path) -> &Path {
    let rest = path.strip_prefix(".").ok();
    rest.filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
}

/// A path for the user to read: from the working folder down, if it lies below that.
pub fn from_here(path: &Path) -> PathBuf {
    let [whole, here] = [path, Path::new(".")].map(whole_path);
    let shortest = whole.strip_prefix(here).unwrap_or(path);
    tidied(shortest).to_owned()
}

/// Without `..` in it. The file need not exist.
pub(crate) fn whole_path(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
    }
    whole
}

/// Whether both exist, and are one file or folder.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
