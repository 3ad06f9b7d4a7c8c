//! Starters that earlier releases wrote, which students may still be working in.

use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use crate::{Exercise, Failure, TextFile};

pub(crate) const RELEASED: &str = "course/released.toml";

const EXTRAS: &str = "src/extras/";

/// `course/released.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Released {
    starters: Vec<ReleasedStarter>,
}

/// The fingerprints of a topic's files, as one release had them.
#[derive(Debug, Deserialize)]
pub struct ReleasedStarter {
    /// One for each file of the untouched Rust starter, except its tests.
    pub untouched: Vec<u64>,
    /// One for each other file of the reference solution, or of the starter filled in from it.
    pub solved: Vec<u64>,
    /// One for the skeleton in each other language.
    #[serde(default)]
    pub skeletons: Vec<u64>,
}

impl Exercise {
    /// The starters of earlier releases. A topic that was never released has none.
    pub fn released_starters(&self) -> Result<Vec<ReleasedStarter>, Failure> {
        if !self.files.has(RELEASED) {
            return Ok(Vec::new());
        }
        Ok(self.files.toml::<Released>(RELEASED)?.starters)
    }
}

/// Lays out a `starter` as the student's folder at `home` is laid out, so that any one of its
/// files can be put back there. In the first release there was no `src/extras/`.
pub fn laid_out_like(home: &Path, starter: Vec<TextFile>) -> Vec<TextFile> {
    let is_directly_in_src = |file: &TextFile| {
        let name = file.path.strip_prefix(EXTRAS);
        name.is_some_and(|name| home.join("src").join(name).exists())
    };
    if !home.join(EXTRAS).join("mod.rs").exists() && starter.iter().any(is_directly_in_src) {
        flattened(starter)
    } else {
        starter
    }
}

/// The same crate, with the modules of `src/extras/` moved up into `src/`.
pub fn flattened(mut files: Vec<TextFile>) -> Vec<TextFile> {
    let is_root = |file: &TextFile| file.path.strip_prefix(EXTRAS) == Some("mod.rs");
    let Some(root) = files.iter().position(is_root) else {
        return files;
    };
    let root = files.remove(root).text;
    let declarations = root
        .lines()
        .filter(|line| !line.starts_with("//!"))
        .join("\n");
    for file in &mut files {
        file.path = file.path.replace(EXTRAS, "src/");
        file.text = file
            .text
            .replace("mod extras;", declarations.trim())
            .replace("extras::", "");
    }
    files
}
