//! Results that are kept from one run to the next, each in a file of its own.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) struct Cache {
    folder: PathBuf,
    /// Stands for all that is the same for every result of a run.
    conditions: u64,
}

impl Cache {
    pub(super) fn new(folder: &Path, conditions: impl Hash) -> Cache {
        Cache {
            folder: folder.to_owned(),
            conditions: hash(conditions),
        }
    }

    /// What was put under `key`. A file that an interrupted run left half written is no JSON,
    /// and so counts as none.
    pub(super) fn get<T: DeserializeOwned>(&self, key: impl Hash) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()
    }

    pub(super) fn put(&self, key: impl Hash, value: &impl Serialize) {
        let json = serde_json::to_vec(value).expect("every key is a string");
        // If this fails, the next run only takes longer.
        let _ = fs::write(self.path(key), json);
    }

    fn path(&self, key: impl Hash) -> PathBuf {
        let name = format!("{:016x}.json", hash((self.conditions, key)));
        self.folder.join(name)
    }
}

/// The same in every run of one build, which is all that a cache is good for.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
