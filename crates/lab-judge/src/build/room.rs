//! The folder that a workshop works in.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::folder::{entries, remove};

/// The folders in which the compiler and the program may write.
pub(super) const BUILD: &str = "build";
pub(super) const RUN: &str = "run";

/// Where in [`BUILD`] `rustc` keeps what it can use again.
pub(super) const INCREMENTAL: &str = ".incremental";

#[derive(Debug)]
pub(super) enum Room {
    /// It goes when it is dropped.
    Temporary(TempDir),
    /// It is the same each time, because `rustc` reuses its work only in the same place.
    Kept { path: PathBuf, _lock: File },
}

impl Room {
    pub(super) fn temporary() -> io::Result<Room> {
        let mut options = tempfile::Builder::new();
        // Other users of the machine have no business with a student's work.
        #[cfg(unix)]
        options.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Room::Temporary(options.prefix("cardlab-").tempdir()?).cleared()
    }

    /// Fails if another build is using it.
    pub(super) fn kept(path: PathBuf) -> io::Result<Room> {
        fs::create_dir_all(&path)?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let lock = File::create(path.join("lock"))?;
        lock.try_lock()?;
        Room::Kept { path, _lock: lock }.cleared()
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            Room::Temporary(folder) => folder.path(),
            Room::Kept { path, .. } => path,
        }
    }

    /// A file that the student has deleted must not be found here.
    fn cleared(self) -> io::Result<Room> {
        for folder in [BUILD, RUN].map(|name| self.path().join(name)) {
            fs::create_dir_all(&folder)?;
            for path in entries(&folder).filter(|path| !path.ends_with(INCREMENTAL)) {
                remove(&path)?;
            }
        }
        Ok(self)
    }
}
