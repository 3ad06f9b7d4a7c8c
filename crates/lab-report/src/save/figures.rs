//! The folder of figures beside a report. A figure's name ends with its checksum.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use lab_course::disk;

use crate::document::{Document, Figure};
use crate::writers::WITH_FIGURES_BESIDE;

/// An existing file is kept. It is either this same figure, or the user's edited version of it.
pub(super) fn add(document: &Document, folder: &Path) -> io::Result<()> {
    for figure in document.figures() {
        let path = folder.join(figure.path());
        fs::create_dir_all(folder.join(Figure::FOLDER))?;
        if !path.exists()
            && let Err(error) = disk::write_new(&path, &figure.bytes)
            && error.kind() != ErrorKind::AlreadyExists
        {
            return Err(error);
        }
    }
    Ok(())
}

/// Deletes the figures that we wrote, that are unchanged, and that no report in `folder` uses.
pub(super) fn remove_unused(folder: &Path) -> io::Result<()> {
    let mut texts = String::new();
    for path in files(folder)? {
        if path
            .extension()
            .is_some_and(|own| WITH_FIGURES_BESIDE.iter().any(|it| own == *it))
        {
            texts += &disk::as_text(&fs::read(path)?);
        }
    }
    for path in files(&folder.join(Figure::FOLDER))? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if name.starts_with("figure-")
            && !texts.contains(&*name)
            && name.ends_with(&format!("-{:08x}", crc32fast::hash(&fs::read(&path)?)))
        {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}

fn files(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths.filter(|path| path.is_file()))
}
