//! Caches results between runs, each in its own file.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Cache {
    folder: PathBuf,
    /// A hash of the settings that all the results of a run depend on.
    conditions: u64,
}

impl Cache {
    pub(crate) fn new(folder: &Path, conditions: impl Hash) -> Cache {
        Cache {
            folder: folder.to_owned(),
            conditions: hash(conditions),
        }
    }

    /// The value stored under `key`. A file that an interrupted run left half written is invalid
    /// JSON, so it counts as missing.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: impl Hash) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()
    }

    pub(crate) fn put(&self, key: impl Hash, value: &impl Serialize) {
        let json = serde_json::to_vec(value).expect("every key is a string");
        // If this fails, the next run only takes longer.
        let _ = fs::write(self.path(key), json);
    }

    fn path(&self, key: impl Hash) -> PathBuf {
        let name = format!("{:016x}.json", hash((self.conditions, key)));
        self.folder.join(name)
    }
}

/// The hash is stable only within one build of `cardlab`, which is enough for this cache.
pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
