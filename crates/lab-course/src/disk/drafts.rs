//! Writes a file or a folder under a temporary name, and renames it once it is complete.
//!
//! A run that is killed cannot remove its drafts, so the next run that writes to the same folder
//! removes them. A draft is locked while in use, which distinguishes it from an abandoned one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempDir};

use super::cannot_write;
use crate::{Contents, Failure};

/// What the name of every draft starts with.
const PREFIX: &str = ".cardlab-draft-";

/// Some systems cannot lock a folder, so a file of this name inside it is locked instead.
const LOCK: &str = "lock";

/// A temporary file beside its target, since only a rename within one disk is atomic.
pub fn draft(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    remove_abandoned_drafts(folder);
    let mut file = Builder::new()
        .prefix(PREFIX)
        .make_in(folder, new_locked_file)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// A temporary folder for drafts, which is removed when this is dropped.
#[derive(Debug)]
pub struct DraftFolder {
    // Fields are dropped in order, and Windows needs the file closed before it is removed.
    _lock: File,
    outer: TempDir,
}

impl DraftFolder {
    /// Creates a draft folder in `parent`, and creates `parent` too if necessary.
    pub fn new(parent: &Path) -> io::Result<DraftFolder> {
        fs::create_dir_all(parent)?;
        remove_abandoned_drafts(parent);
        let outer = Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let _lock = new_locked_file(&outer.path().join(LOCK))?;
        Ok(DraftFolder { _lock, outer })
    }

    /// Where the drafts go. Nothing is there yet.
    pub fn path(&self) -> PathBuf {
        self.outer.path().join("draft")
    }
}

/// Writes a file completely or not at all, and fails if it already exists.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

/// Creates a new folder with these `files`. It appears complete or not at all.
pub fn write_folder(folder: &Path, files: &Contents) -> Result<(), Failure> {
    let write = || {
        let draft = DraftFolder::new(folder.parent().unwrap_or(folder))?;
        for (name, bytes) in files {
            let path = draft.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, bytes)?;
        }
        fs::rename(draft.path(), folder)
    };
    write().map_err(|error| cannot_write(folder, error))
}

/// Removes the drafts that interrupted runs have left in `folder`. A draft that cannot be removed
/// only wastes space, so that is not an error.
pub fn remove_abandoned_drafts(folder: &Path) {
    // The parent of a bare file name is empty, and means the current folder.
    let Ok(entries) = fs::read_dir(Path::new(".").join(folder)) else {
        return;
    };
    for entry in entries.flatten() {
        let path = entry.path();
        if !entry.file_name().to_string_lossy().starts_with(PREFIX) {
            continue;
        }
        if path.is_dir() && is_abandoned(&path.join(LOCK)) {
            let _ = fs::remove_dir_all(path);
        } else if path.is_file() && is_abandoned(&path) {
            let _ = fs::remove_file(path);
        }
    }
}

fn is_abandoned(lock: &Path) -> bool {
    !lock.exists() || File::open(lock).is_ok_and(|file| file.try_lock().is_ok())
}

/// Uses `File::create_new`, since `tempfile` would make the file readable only by its owner.
fn new_locked_file(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Some network drives have no locks. No draft counts as abandoned there.
    let _ = file.try_lock();
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoned_drafts_are_removed_and_those_in_use_stay() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let file_in_use = draft(&path("a"), b"a").unwrap();
        let folder_in_use = DraftFolder::new(folder.path()).unwrap();
        fs::create_dir_all(path(".cardlab-draft-1/draft")).unwrap();
        for name in [
            ".cardlab-draft-1/lock",
            ".cardlab-draft-2",
            ".tmp-of-another",
        ] {
            fs::write(path(name), "").unwrap();
        }

        write_new(&path("b"), b"b").unwrap();
        assert!(!path(".cardlab-draft-1").exists() && !path(".cardlab-draft-2").exists());
        assert!(file_in_use.path().exists() && folder_in_use.outer.path().exists());
        assert!(path(".tmp-of-another").exists());
    }
}
