//! The folder in which one program is built and run.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::folder::{entries, remove};

/// The folders in which the compiler and the program may write.
pub(super) const BUILD: &str = "build";
pub(super) const RUN: &str = "run";

/// The subfolder of [`BUILD`] where `rustc` keeps its incremental data.
pub(super) const INCREMENTAL: &str = ".incremental";

#[derive(Debug)]
pub(super) enum BuildFolder {
    /// Removed when it is dropped.
    Temporary(TempDir),
    /// Kept between builds, because `rustc` reuses its work only in the same place.
    Kept { path: PathBuf, _lock: File },
}

impl BuildFolder {
    pub(super) fn temporary() -> io::Result<BuildFolder> {
        let mut options = tempfile::Builder::new();
        // Other users of the machine must not be able to read a student's work.
        #[cfg(unix)]
        options.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        BuildFolder::Temporary(options.prefix("cardlab-").tempdir()?).cleared()
    }

    /// Fails if another build is using it.
    pub(super) fn kept(path: PathBuf) -> io::Result<BuildFolder> {
        fs::create_dir_all(&path)?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let lock = File::create(path.join("lock"))?;
        lock.try_lock()?;
        BuildFolder::Kept { path, _lock: lock }.cleared()
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            BuildFolder::Temporary(folder) => folder.path(),
            BuildFolder::Kept { path, .. } => path,
        }
    }

    /// Removes the previous build's files, so that a file that the student has deleted is not
    /// found.
    fn cleared(self) -> io::Result<BuildFolder> {
        for folder in [BUILD, RUN].map(|name| self.path().join(name)) {
            fs::create_dir_all(&folder)?;
            for path in entries(&folder).filter(|path| !path.ends_with(INCREMENTAL)) {
                remove(&path)?;
            }
        }
        Ok(self)
    }
}
