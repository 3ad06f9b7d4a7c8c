//! Putting the report on disk without ever losing a file or leaving half of one.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use lab_course::disk;
use lab_kit::cli::Failure;
use lab_kit::text;

use crate::{Document, Format};

/// A file that has been written.
#[derive(Debug)]
pub struct Saved {
    /// Where it is.
    pub path: PathBuf,
    /// Where the file that was there before is now, if it held someone's own work.
    pub backup: Option<PathBuf>,
}

/// Writes `report.html`, `report.md` and so on into `folder`, which is made if need be.
pub fn save(document: &Document, formats: &[Format], folder: &Path) -> Result<Vec<Saved>, Failure> {
    let cannot_write = |path: &Path, error: io::Error| {
        let path = path.display();
        Failure::from(text!(
            "cannot write to {path}: {error}; choose another folder with --out",
            "无法写入 {path}：{error}；请用 --out 另选一个文件夹",
        ))
    };
    if folder.is_file() {
        let path = folder.display();
        return Err(text!(
            "{path} is a file, and --out needs a folder",
            "{path} 是文件，而 --out 应指定文件夹"
        )
        .into());
    }
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;

    // Prepare every file before replacing any, so that a full disk leaves the old report whole.
    let mut prepared = Vec::new();
    for format in formats {
        let path = folder.join("report").with_extension(format.extension());
        let fail = |error| cannot_write(&path, error);
        let draft = disk::draft(&path, seal(&format.write(document)).as_bytes()).map_err(fail)?;
        let backup = back_up_if_edited(&path).map_err(fail)?;
        prepared.push((draft, path, backup));
    }
    let mut saved = Vec::new();
    for (draft, path, backup) in prepared {
        draft
            .persist(&path)
            .map_err(|failed| cannot_write(&path, failed.error))?;
        saved.push(Saved { path, backup });
    }
    Ok(saved)
}

fn back_up_if_edited(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::read(path) {
        Ok(old) if is_sealed(&old) => Ok(None),
        Ok(_) => {
            let backup = disk::backup_path(path);
            fs::copy(path, &backup)?;
            Ok(Some(backup))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Adds a checksum as a comment, by which we later know that the file is ours and unedited.
fn seal(text: &str) -> String {
    format!(
        "{text}\n<!-- cardlab {:08x} -->\n",
        crc32fast::hash(text.as_bytes())
    )
}

fn is_sealed(bytes: &[u8]) -> bool {
    let whole = String::from_utf8_lossy(bytes);
    let parts = whole.rsplit_once("\n<!-- cardlab ");
    parts.is_some_and(|(text, _)| seal(text) == whole)
}
