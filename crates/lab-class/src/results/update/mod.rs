//! Replacing the results of the last run with those of this one.
//!
//! A [`Ledger`] distinguishes our own files, which may be replaced, from those that someone has
//! changed. The order of the steps lets the next run continue, wherever this run is killed:
//!
//! 1. Remove the results that are no longer wanted, and back up the files that were changed.
//! 2. Store the ledger with both the old and the new version of each file.
//! 3. Rename the new files into place.
//! 4. Store the ledger with only the new versions.
//!
//! Removing must come first. On Windows and macOS, `Ann.html` and `ann.html` are one file, so
//! removing the old name afterwards would remove the new result.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_course::{Failure, Ledger, Stamp};
use lab_kit::text;
use walkdir::WalkDir;

const LEDGER: &str = ".cardlab-results";

/// Where the first release kept its ledger, as a checksum for each name.
const OLD_LEDGER: &str = ".cardlab-files.json";

/// An update that has taken its first two steps.
pub(super) struct Update {
    folder: PathBuf,
    draft: PathBuf,
    ledger: Ledger,
    /// The names of the files that are still to be renamed into place.
    waiting: Vec<String>,
    backups: Vec<PathBuf>,
}

impl Update {
    /// Makes room in `folder` for the files in `draft`. Unless it `keeps_others`, it removes the
    /// results that are not in the draft.
    pub(super) fn prepare(
        folder: &Path,
        draft: &Path,
        keeps_others: bool,
    ) -> Result<Update, Failure> {
        let names = names_in(draft).map_err(|error| cannot_read(draft, error))?;
        let mut update = Update {
            folder: folder.to_owned(),
            draft: draft.to_owned(),
            ledger: read_ledger(folder),
            waiting: Vec::new(),
            backups: Vec::new(),
        };
        let outdated = update
            .ledger
            .names()
            .filter(|&name| !keeps_others && !names.contains(name));
        for name in outdated.map(str::to_owned).collect_vec() {
            let removed = update.remove(&name);
            removed.map_err(|error| in_use(&folder.join(name), error))?;
        }
        // The main files come last, so that they never link to a page that is not there yet.
        for name in names.iter().sorted_by_key(|name| !name.contains('/')) {
            let made = update.make_room_for(name);
            made.map_err(|error| in_use(&folder.join(name), error))?;
        }
        let stored = (update.ledger.store()).and_then(|()| disk::remove_within(folder, OLD_LEDGER));
        stored.map_err(|error| cannot_write(folder, error))?;
        Ok(update)
    }

    /// Puts the new files in place. Returns the backups of the files that someone had changed.
    pub(super) fn finish(mut self) -> Result<Vec<PathBuf>, Failure> {
        for name in &self.waiting {
            let path = self.folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::rename(self.draft.join(name), &path))
                .map_err(|error| in_use(&path, error))?;
        }
        self.ledger.forget_old_versions();
        let stored = self.ledger.store();
        stored.map_err(|error| cannot_write(&self.folder, error))?;
        Ok(self.backups)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        if path.is_file() && Stamp::of_file(&path)?.is_some_and(|it| !self.ledger.has(name, it)) {
            self.back_up(&path)?;
        }
        self.ledger.forget(name);
        disk::remove_within(&self.folder, name)
    }

    fn make_room_for(&mut self, name: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        let new = Stamp::of_file(&self.draft.join(name))?.ok_or(io::ErrorKind::NotFound)?;
        let mut present = Stamp::of_file(&path)?;
        if let Some(version) = present {
            // A report with the instructor's notes in it stays, unless the student sent another.
            let is_same_report = name.starts_with("reports/") && self.ledger.has_only(name, new);
            if version == new || is_same_report {
                self.ledger.enter(name, None, new);
                return Ok(());
            }
            if !self.ledger.has(name, version) {
                self.back_up(&path)?;
                present = None;
            }
        }
        self.ledger.enter(name, present, new);
        self.waiting.push(name.to_owned());
        Ok(())
    }

    fn back_up(&mut self, path: &Path) -> io::Result<()> {
        let backup = disk::backup_path(path);
        fs::rename(path, &backup)?;
        self.backups.push(backup);
        Ok(())
    }
}

fn read_ledger(folder: &Path) -> Ledger {
    let mut ledger = Ledger::at(folder.join(LEDGER));
    let json = fs::read(folder.join(OLD_LEDGER)).unwrap_or_default();
    let checksums: BTreeMap<String, u32> = serde_json::from_slice(&json).unwrap_or_default();
    for (name, checksum) in checksums {
        ledger.enter_checksum(name, checksum);
    }
    ledger
}

/// The path of each file within `folder`, with `/` on every platform.
fn names_in(folder: &Path) -> io::Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            names.insert(disk::with_slashes(within));
        }
    }
    Ok(names)
}

/// The failure to replace a file, most often because it is open.
pub(super) fn in_use(path: &Path, error: io::Error) -> Failure {
    let path = path.display();
    Failure::from(text!(
        "cannot replace {path}: {error}. If it is open in Excel or another program, close it and run this again; nothing will be graded twice",
        "无法替换 {path}：{error}。如果它正在 Excel 等程序中打开，请关闭后重新运行；已评过的程序不会重评",
    ))
}
