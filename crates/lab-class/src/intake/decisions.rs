//! Keeps each decision from the marking page tied to the files that it was about.
//!
//! A decision names a path. With another download, or the same ones in another order, that path
//! may lead to another version or even to another student's upload.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::Class;
use crate::{Adjustments, ResultsFolder};

/// The decisions about uploads that were made on the marking page.
#[derive(Debug, Default)]
pub struct Decisions {
    /// Those whose files are still the same, in the form of `[rename]`.
    pub in_force: BTreeMap<String, String>,
    /// A warning for each of the others.
    lapsed: Vec<Failure>,
    /// For each decision, the checksum of its files when it was first carried out.
    checksums: BTreeMap<String, u32>,
}

impl Decisions {
    /// The file in the results that has the checksums.
    pub const FILE: &str = ".cardlab-decisions.json";

    /// Reads those in the `results`. `gather` lists the class as it is without them.
    pub fn read(
        results: &Path,
        gather: impl FnOnce() -> Result<Class, Failure>,
    ) -> Result<Decisions, Failure> {
        let (all, mut decisions) = (Adjustments::renames(results)?, Decisions::default());
        if all.is_empty() {
            return Ok(decisions);
        }
        let json = fs::read(results.join(Decisions::FILE)).unwrap_or_default();
        let known: BTreeMap<String, u32> = serde_json::from_slice(&json).unwrap_or_default();
        let class = gather()?;
        for (path, (entry, name)) in all {
            // To decide again makes a new entry, which is about the files as they are then.
            let (key, present) = (format!("{entry} {path}"), class.checksum_at(&path));
            let first = known.get(&key).copied().unwrap_or(present);
            decisions.checksums.insert(key, first);
            if first == present {
                decisions.in_force.insert(path, name);
            } else {
                decisions.lapsed.push(Failure::from(text!(
                    "Your decision about {path} was not carried out, because the files at that path have changed. Undo it on the marking page, and decide again if necessary.",
                    "{path} 已不是当初的文件，因此你对它的决定没有执行。请在评阅页上撤销该决定，必要时重新选定。",
                )));
            }
        }
        Ok(decisions)
    }

    /// Adds the warnings to `class`, and the checksums to the results.
    pub fn note(self, class: &mut Class, folder: &ResultsFolder) -> Result<(), Failure> {
        class.warnings.extend(self.lapsed);
        if self.checksums.is_empty() {
            return Ok(());
        }
        folder.write(Decisions::FILE, |file| {
            Ok(serde_json::to_writer(file, &self.checksums)?)
        })
    }
}

impl Class {
    /// A checksum of the files at or below `path`, or of the archive that it leads into.
    fn checksum_at(&self, path: &str) -> u32 {
        let parts = path.split('/').collect_vec();
        let unmatched = self.unmatched.iter().filter_map(|it| it.hand_in.as_ref());
        let uploads = self
            .hand_ins
            .iter()
            .chain(unmatched)
            .flat_map(|it| &it.uploads);
        let uploads = uploads.filter(|it| it.name == parts[0] || it.listed_name == parts[0]);
        let items = uploads.flat_map(|it| &it.items);
        let items = items.filter(|it| it.path.iter().zip(&parts).skip(1).all(|(a, b)| a == b));

        let (mut checksum, mut bytes_left) = (crc32fast::Hasher::new(), self.most_bytes);
        for item in items.sorted_by_key(|it| &it.path) {
            let mut bytes = Vec::new();
            // What cannot be read is reported when it is unpacked.
            let _ = item.copy(bytes_left, &mut bytes);
            bytes_left -= bytes.len() as u64;
            checksum.update(&bytes);
        }
        checksum.finalize()
    }
}
