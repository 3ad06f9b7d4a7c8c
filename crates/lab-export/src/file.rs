//! A file in memory, and a zip of such files.

use std::io::{Cursor, Write};

use lab_course::Failure;
use lab_course::disk::cannot_write;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// One file of an export.
#[derive(Debug, Clone)]
pub struct File {
    /// Relative to the export's folder, with `/` on every platform.
    pub path: String,
    /// The contents.
    pub bytes: Vec<u8>,
    /// Whether a judge starts it as a program.
    pub is_executable: bool,
}

impl File {
    /// An ordinary file, which is not executable.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
        File {
            path: path.into(),
            bytes: bytes.into(),
            is_executable: false,
        }
    }

    /// A program or a script.
    pub fn executable(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
        File {
            is_executable: true,
            ..File::new(path, bytes)
        }
    }

    /// A zip of `files`. It contains no dates, so the same files give the same bytes.
    pub fn zip(path: &str, files: &[File]) -> Result<File, Failure> {
        let bytes = zipped(files).map_err(|error| cannot_write(path.as_ref(), error))?;
        Ok(File::new(path, bytes))
    }
}

/// `text` as one word of a script for `sh`.
pub(crate) fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn zipped(files: &[File]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let mode = if file.is_executable { 0o755 } else { 0o644 };
        zip.start_file(
            &file.path,
            SimpleFileOptions::DEFAULT.unix_permissions(mode),
        )?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
