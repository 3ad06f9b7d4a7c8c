//! Each topic's known mistakes, made in C and so independently of their variants. The class
//! benchmark uses them too.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

pub(crate) const RING: &str = "josephus-ring";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edit {
    /// Whether the mistake shows as a crash or an endless loop, and not in the output.
    #[serde(default)]
    pub(crate) is_only_likely: bool,
    changes: Vec<(String, String)>,
}

impl Edit {
    /// Each an old text and a new one.
    pub(crate) fn changes(&self) -> Vec<(&str, &str)> {
        self.changes
            .iter()
            .map(|(old, new)| (&**old, &**new))
            .collect()
    }
}

/// By the mistakes' ids.
pub(crate) fn edits(topic: &str) -> BTreeMap<String, Edit> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates");
    let text = fs::read_to_string(crates.join(topic).join("tests/mistakes.toml"));
    toml::from_str(&text.expect("every topic has the file")).expect("it is well formed")
}
