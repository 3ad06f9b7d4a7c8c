//! The files that a program reads and writes in one run, besides its standard streams.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use crate::disk;

/// The bytes on each line of a binary file, when it is shown.
const BYTES_PER_LINE: usize = 16;

/// Follows the name of a file that is missing. An output is the same in either language.
const NOT_WRITTEN: &str = ": not written / 未写出]";

/// A run's data files, by their paths in its working folder. Most problems have none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct DataFiles {
    /// The files that are there when the program starts.
    pub given: BTreeMap<String, Arc<[u8]>>,
    /// The files that it must write.
    pub written: BTreeSet<String>,
}

impl DataFiles {
    /// Adds a written file to the end of a program's `output`, under a line with its name. So one
    /// text holds everything that is compared and shown. `bytes` is `None` for a missing file.
    pub fn append(output: &mut String, name: &str, bytes: Option<&[u8]>) {
        output.truncate(output.trim_end().len());
        if !output.is_empty() {
            output.push('\n');
        }
        *output += &match bytes {
            Some(bytes) => format!("[{name}]\n{}", shown(bytes)),
            None => format!("[{name}{NOT_WRITTEN}\n"),
        };
    }

    /// The name of the file that this `line` of an output reports as missing.
    pub fn missing_in(line: &str) -> Option<&str> {
        line.strip_prefix('[')?.strip_suffix(NOT_WRITTEN)
    }

    /// Undoes [`DataFiles::append`]: returns the earlier output, and the file as it was shown.
    pub fn split_last<'a>(output: &'a str, name: &str) -> (&'a str, &'a str) {
        (output.rsplit_once(&format!("[{name}]\n"))).unwrap_or((output, ""))
    }
}

/// The text of a file, unless it is a binary file.
pub(crate) fn as_text_file(bytes: &[u8]) -> Option<String> {
    let is_binary =
        |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    Some(disk::as_text(bytes)).filter(|text| !text.contains(is_binary))
}

/// A text file as text, and any other file in hexadecimal.
fn shown(bytes: &[u8]) -> String {
    let line = |bytes: &[u8]| format!("{:02x}\n", bytes.iter().format(" "));
    as_text_file(bytes).unwrap_or_else(|| bytes.chunks(BYTES_PER_LINE).map(line).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_shown_however_it_was_saved_and_other_bytes_in_hexadecimal() {
        let mut output = "done".to_owned();
        DataFiles::append(&mut output, "a.txt", Some(b"\xC2\xB7\xCF\xDF\r\n"));
        DataFiles::append(&mut output, "b.dat", Some(&[1, 0, 255]));
        assert_eq!(output, "done\n[a.txt]\n路线\n[b.dat]\n01 00 ff\n");
    }
}
