//! The list of what goes into an archive, and writing it as a folder or a zip.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use lab_course::Failure;
use lab_course::disk::{self, DraftFolder, cannot_read, cannot_write};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::paths::extension;

/// Each entry's path within the archive, and where it comes from. Files are read only when they
/// are written, so a large class needs little memory.
#[derive(Default)]
pub(super) struct Contents(Vec<(PathBuf, Entry)>);

enum Entry {
    Bytes(Vec<u8>),
    Copy(PathBuf),
    Folder,
}

impl Contents {
    pub(super) fn add(&mut self, name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.0.push((name.into(), Entry::Bytes(bytes.into())));
    }

    /// Adds the file or folder at `path`, if there is one, and returns whether there is.
    pub(super) fn copy(&mut self, name: impl AsRef<Path>, path: &Path) -> Result<bool, Failure> {
        self.copy_except(name, path, |_| false)
    }

    /// Links within a folder are left out, as they are in grading.
    pub(super) fn copy_except(
        &mut self,
        name: impl AsRef<Path>,
        path: &Path,
        is_left_out: impl Fn(&Path) -> bool,
    ) -> Result<bool, Failure> {
        if !path.exists() {
            return Ok(false);
        }
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in entries
            .filter_entry(|it| it.depth() == 0 || !(it.path_is_symlink() || is_left_out(it.path())))
        {
            let own = entry.map_err(|error| cannot_read(path, error))?.into_path();
            let rest = own.strip_prefix(path).unwrap_or(&own);
            let name = name.as_ref().iter().chain(rest).collect();
            if own.is_dir() {
                self.0.push((name, Entry::Folder));
            } else if own.is_file() {
                self.0.push((name, Entry::Copy(own)));
            }
        }
        Ok(true)
    }

    /// Writes a zip if `out` ends with `.zip`, and else a folder. It appears complete or not at all.
    pub(super) fn write(&self, out: &Path) -> Result<(), Failure> {
        let write = || {
            let draft = DraftFolder::new(out.parent().unwrap_or(out))?;
            match extension(out) == "zip" {
                true => self.write_zip(&draft.path())?,
                false => self.write_folder(&draft.path())?,
            }
            // This removes only an empty folder, which Windows would not rename another over.
            let _ = fs::remove_dir(out);
            fs::rename(draft.path(), out)
        };
        write().map_err(|error| cannot_write(out, error))
    }

    fn write_folder(&self, folder: &Path) -> io::Result<()> {
        for (name, entry) in &self.0 {
            let path = folder.join(name);
            if let Entry::Folder = entry {
                fs::create_dir_all(path)?;
            } else {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                entry.write_to(&mut File::create_new(path)?)?;
            }
        }
        Ok(())
    }

    fn write_zip(&self, path: &Path) -> io::Result<()> {
        let mut zip = ZipWriter::new(BufWriter::new(File::create_new(path)?));
        for (name, entry) in &self.0 {
            let is_packed = ["zip", "rar", "7z", "docx", "xlsx", "pdf", "png", "jpg"]
                .contains(&extension(name).as_str());
            let method = if is_packed {
                CompressionMethod::Stored
            } else {
                CompressionMethod::Deflated
            };
            let is_huge =
                matches!(entry, Entry::Copy(path) if fs::metadata(path)?.len() >= 1 << 31);
            let options = SimpleFileOptions::default()
                .compression_method(method)
                .large_file(is_huge);
            if let Entry::Folder = entry {
                zip.add_directory(disk::with_slashes(name), options)?;
            } else {
                zip.start_file(disk::with_slashes(name), options)?;
                entry.write_to(&mut zip)?;
            }
        }
        zip.finish()?.flush()
    }
}

impl Entry {
    fn write_to(&self, target: &mut impl Write) -> io::Result<()> {
        match self {
            Entry::Bytes(bytes) => target.write_all(bytes),
            Entry::Copy(path) => {
                let named = |error| io::Error::other(format!("{}: {error}", path.display()));
                io::copy(&mut File::open(path).map_err(named)?, target).map(drop)
            }
            Entry::Folder => Ok(()),
        }
    }
}
