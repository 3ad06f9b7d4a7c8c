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
    pub(super) fn apply(&self, item: Item, start: usize) -> Option<Item> {
        (start..item.path.len()).try_fold(item, |item, index| self.apply_to_part(item, index))
    }

    /// Like [`Renames::apply`], for only the part at `index`.
    pub(super) fn apply_to_part(&self, mut item: Item, index: usize) -> Option<Item> {
        let Some((name, is_used)) = self.0.get(&item.path[..=index].join("/")) else {
            return Some(item);
        };
        is_used.store(true, Ordering::Relaxed);
        if name.trim().is_empty() {
            return None;
        }
        let is_file = index + 1 == item.path.len() && !matches!(item.content, Content::Folder);
        item.path[index] = new_name(&item.path[index], name, is_file);
        Some(item)
    }

    /// The path that a line must have to apply to what is shown as `path`. It differs from `path`
    /// if a line has already renamed its last part.
    pub(super) fn line_for(&self, path: &str) -> String {
        let gives_path = |(old_path, (name, _)): &(&String, &(String, AtomicBool))| {
            let Some((folder, old_name)) = old_path.rsplit_once('/') else {
                return false;
            };
            let new_path = |is_file| format!("{folder}/{}", new_name(old_name, name, is_file));
            path == new_path(true) || path == new_path(false)
        };
        let line = self.0.iter().find(gives_path);
        line.map_or(path, |(old_path, _)| old_path).to_owned()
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

fn new_name(old_name: &str, name: &str, is_file: bool) -> String {
    // A file that lost its extension would no longer be opened.
    let needs_ending = is_file && split_ending(name).1.is_empty();
    let ending = if needs_ending {
        split_ending(old_name).1
    } else {
        ""
    };
    // A name that starts with a dot would be skipped as hidden.
    safe_name(&format!("{}{ending}", name.trim_start_matches('.')))
}
