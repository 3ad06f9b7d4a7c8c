//! Telling the files that we wrote, and that nobody has changed, from all others.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk;

const NAME: &str = ".cardlab-report";

/// A hidden file with a line for each report in its folder. If it is lost, every file there
/// counts as someone's own.
pub(super) struct Ledger {
    path: PathBuf,
    lines: Vec<String>,
}

impl Ledger {
    pub(super) fn of(folder: &Path) -> Ledger {
        let path = folder.join(NAME);
        let text = fs::read_to_string(&path).unwrap_or_default();
        let lines = text.lines().map(str::to_owned).collect();
        Ledger { path, lines }
    }

    pub(super) fn has(&self, name: &str, bytes: &[u8]) -> bool {
        self.lines.contains(&line(name, bytes)) || is_sealed(bytes)
    }

    /// The line for the `old` file stays, in case that cannot be replaced after all.
    pub(super) fn enter(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) {
        self.lines
            .retain(|line| line.split(' ').next() != Some(name));
        let versions = old.into_iter().chain([new]);
        self.lines
            .extend(versions.map(|bytes| line(name, bytes)).dedup());
    }

    pub(super) fn store(&self) -> io::Result<()> {
        let text = self.lines.iter().sorted().join("\n") + "\n";
        disk::draft(&self.path, text.as_bytes())?.persist(&self.path)?;
        Ok(())
    }
}

fn line(name: &str, bytes: &[u8]) -> String {
    format!("{name} {} {:08x}", bytes.len(), crc32fast::hash(bytes))
}

/// A report from a release that kept no ledger ends with its own checksum.
fn is_sealed(bytes: &[u8]) -> bool {
    let whole = String::from_utf8_lossy(bytes);
    let parts = whole.rsplit_once("\n<!-- cardlab ");
    parts.is_some_and(|(text, seal)| {
        seal == format!("{:08x} -->\n", crc32fast::hash(text.as_bytes()))
    })
}
