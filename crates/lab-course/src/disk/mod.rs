//! Reads users' files, and writes files without ever losing theirs.

mod drafts;

use std::env;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_kit::text;
use tempfile::TempDir;

use crate::Failure;

pub use drafts::{DraftFolder, draft, remove_abandoned_drafts, write_folder, write_new};

/// The bytes of a file that a user has named. A file that is too large is refused.
pub fn read_at_most(path: &Path, most_mib: u64) -> Result<Vec<u8>, Failure> {
    let shown = path.display();
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take((most_mib << 20) + 1).read_to_end(&mut bytes))
    {
        Ok(length) if length as u64 <= most_mib << 20 => Ok(bytes),
        Ok(_) => Err(text!(
            "{shown} is larger than {most_mib} MiB",
            "{shown} 超过了 {most_mib} MiB"
        )
        .into()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(text!("{shown} does not exist", "{shown} 不存在").into())
        }
        Err(error) => Err(cannot_read(path, error)),
    }
}

/// The bytes of a file, or `None` if it does not exist.
pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// Refuses a file where `--out` should name a folder.
pub fn check_out_folder(path: &Path) -> Result<(), Failure> {
    if path.is_file() {
        let shown = path.display();
        return Err(text!(
            "{shown} is a file, and --out needs a folder",
            "{shown} 是文件，而 --out 应指定文件夹"
        )
        .into());
    }
    Ok(())
}

/// A file as text with LF line ends, however Notepad or Excel saved it.
pub fn as_text(bytes: &[u8]) -> String {
    let text = lab_kit::decode(bytes);
    let text = text.trim_end_matches('\u{1A}').replace("\r\n", "\n");
    text.replace('\r', "\n")
}

/// A new folder in the system's temporary folder. It is removed when it is dropped.
pub fn scratch() -> Result<TempDir, Failure> {
    tempfile::tempdir().map_err(|error| cannot_write(&env::temp_dir(), error))
}

/// A relative path as text that is the same on Windows as elsewhere.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).join("/")
}

/// Removes the file `name` of `folder`, if it is there, and the subfolders that are then empty.
pub fn remove_within(folder: &Path, name: &str) -> io::Result<()> {
    let path = folder.join(name);
    if path.is_file() {
        fs::remove_file(&path)?;
    }
    for parent in path.ancestors().skip(1).take(name.matches('/').count()) {
        // This fails, as it should, on a folder that still holds something.
        let _ = fs::remove_dir(parent);
    }
    Ok(())
}

/// The first unused backup name. For `main.c` it is `main.backup-1.c`, then `main.backup-2.c`.
pub fn backup_path(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|n| path.with_extension(format!("backup-{n}.{extension}")));
    names
        .find(|name| !name.exists())
        .expect("the numbers never run out")
}

/// The failure to read `path`.
pub fn cannot_read(path: &Path, error: impl Display) -> Failure {
    let path = path.display();
    text!("cannot read {path}: {error}", "无法读取 {path}：{error}").into()
}

/// The failure to write `path`.
pub fn cannot_write(path: &Path, error: impl Display) -> Failure {
    let path = path.display();
    text!(
        "cannot write to {path}: {error}",
        "无法写入 {path}：{error}"
    )
    .into()
}
