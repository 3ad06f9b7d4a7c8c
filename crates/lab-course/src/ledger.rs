//! Records which files we wrote, so that we never replace a file that someone has changed.
//!
//! A run may be killed at any moment. So it first records both the old and the new version of each
//! file and stores the ledger, and only then replaces the files. The next run recognises either
//! version as ours.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use crate::disk;

/// A hidden file with a line for each of our files in its folder. If it is lost, every file there
/// counts as the user's.
#[derive(Debug)]
pub struct Ledger {
    path: PathBuf,
    /// By name, the stamp of each version that is ours.
    stamps: BTreeMap<String, Vec<Stamp>>,
}

/// Identifies one version of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    /// In bytes. `None` if it was not recorded.
    length: Option<usize>,
    checksum: u32,
}

impl Ledger {
    /// The ledger that is kept at `path`, or an empty one.
    pub fn at(path: PathBuf) -> Ledger {
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut stamps = BTreeMap::<_, Vec<_>>::new();
        for line in text.lines() {
            if let Some((checksum, length, name)) = line.rsplitn(3, ' ').collect_tuple()
                && let Ok(checksum) = u32::from_str_radix(checksum, 16)
            {
                let length = length.parse().ok();
                let versions = stamps.entry(name.to_owned()).or_default();
                versions.push(Stamp { length, checksum });
            }
        }
        Ledger { path, stamps }
    }

    /// The listed files. Anyone can edit the ledger, so a path that leads out of its folder is
    /// skipped.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let is_inside = |name: &&str| {
            let mut parts = Path::new(name).components();
            parts.all(|part| matches!(part, Component::Normal(_)))
        };
        self.stamps.keys().map(String::as_str).filter(is_inside)
    }

    /// Whether we wrote this `version` of `name`.
    pub fn has(&self, name: &str, version: Stamp) -> bool {
        self.versions(name).iter().any(|stamp| stamp.fits(version))
    }

    /// Whether this is the only `version` of `name` that is ours.
    pub fn has_only(&self, name: &str, version: Stamp) -> bool {
        matches!(self.versions(name), [only] if only.fits(version))
    }

    /// Records the `new` version of a file. The `old` one stays listed, in case replacing it fails.
    pub fn enter(&mut self, name: &str, old: Option<Stamp>, new: Stamp) {
        let versions = old.into_iter().chain([new]).dedup();
        self.stamps.insert(name.to_owned(), versions.collect());
    }

    /// Enters a file of which only the CRC-32 is known, unless it is listed already.
    pub fn enter_checksum(&mut self, name: String, checksum: u32) {
        let length = None;
        let stamp = Stamp { length, checksum };
        self.stamps.entry(name).or_insert(vec![stamp]);
    }

    /// Drops the old versions, once every file on the list has been replaced.
    pub fn forget_old_versions(&mut self) {
        for versions in self.stamps.values_mut() {
            *versions = Vec::from_iter(versions.pop());
        }
    }

    /// Takes a file off the list.
    pub fn forget(&mut self, name: &str) {
        self.stamps.remove(name);
    }

    /// Writes the list, completely or not at all.
    pub fn store(&self) -> io::Result<()> {
        let mut text = String::new();
        for (name, versions) in &self.stamps {
            for Stamp { length, checksum } in versions {
                let length = length.map_or("?".to_owned(), |length| length.to_string());
                text += &format!("{name} {length} {checksum:08x}\n");
            }
        }
        disk::draft(&self.path, text.as_bytes())?.persist(&self.path)?;
        Ok(())
    }

    fn versions(&self, name: &str) -> &[Stamp] {
        self.stamps.get(name).map_or(&[], Vec::as_slice)
    }
}

impl Stamp {
    /// The stamp of a file that has these `bytes`.
    pub fn of(bytes: &[u8]) -> Stamp {
        Stamp {
            length: Some(bytes.len()),
            checksum: crc32fast::hash(bytes),
        }
    }

    /// Reads the file piece by piece, since it may be large. `None` if there is no such file.
    pub fn of_file(path: &Path) -> io::Result<Option<Stamp>> {
        let mut file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => BufReader::with_capacity(64 << 10, file?),
        };
        let (mut length, mut checksum) = (0, crc32fast::Hasher::new());
        while let piece @ [_, ..] = file.fill_buf()? {
            let count = piece.len();
            checksum.update(piece);
            length += count;
            file.consume(count);
        }
        Ok(Some(Stamp {
            length: Some(length),
            checksum: checksum.finalize(),
        }))
    }

    fn fits(self, version: Stamp) -> bool {
        self.checksum == version.checksum
            && (self.length.is_none() || self.length == version.length)
    }
}
