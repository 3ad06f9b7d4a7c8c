//! The instructor's corrections to the names in a download.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::listing::{Content, Item};
use super::names::{safe_name, split_ending};

/// The `[rename]` table of `course.toml`, which remembers which lines were used.
#[derive(Debug)]
pub(crate) struct Renames(BTreeMap<String, (String, AtomicBool)>);

impl Renames {
    pub(super) fn new(table: &BTreeMap<String, String>) -> Renames {
        let line = |(path, name): (&String, &String)| (path.clone(), (name.clone(), false.into()));
        Renames(table.iter().map(line).collect())
    }

    /// Renames the parts of the item's path from `start` on. `None` if it is to be left out.
    pub(super) fn apply(&self, mut item: Item, start: usize) -> Option<Item> {
        for index in start..item.path.len() {
            let Some((name, is_used)) = self.0.get(&item.path[..=index].join("/")) else {
                continue;
            };
            is_used.store(true, Ordering::Relaxed);
            if name.trim().is_empty() {
                return None;
            }
            // A file that lost its extension would no longer be opened.
            let is_file = index + 1 == item.path.len() && !matches!(item.content, Content::Folder);
            let needs_ending = is_file && split_ending(name).1.is_empty();
            let ending = if needs_ending {
                split_ending(item.name()).1
            } else {
                ""
            };
            // A name that starts with a dot would be skipped as hidden.
            let name = name.trim_start_matches('.');
            item.path[index] = safe_name(&format!("{name}{ending}"));
        }
        Some(item)
    }

    /// The paths in the table that matched no file.
    pub(crate) fn unused(&self) -> impl Iterator<Item = &str> {
        let unused = self
            .0
            .iter()
            .filter(|(_, (_, is_used))| !is_used.load(Ordering::Relaxed));
        unused.map(|(path, _)| path.as_str())
    }
}
