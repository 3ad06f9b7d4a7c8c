//! Groups the files of a download into uploads, following the layouts of course platforms.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::listing::{Item, by_first_name};
use super::names::{safe_name, split_ending};
use super::renames::Renames;
use super::wrappers::{Batch, Origin};
use super::{canvas, moodle};
use crate::people::{Platform, Sender};

/// What one student or team sent at one time: a folder, an archive or a lone file.
#[derive(Debug, Clone)]
pub(super) struct Upload {
    /// The first part of every item's path.
    pub(super) name: String,
    pub(super) items: Vec<Item>,
    /// Its name before `[rename]`.
    pub(super) listed_name: String,
    pub(super) origin: Origin,
    pub(super) is_late: bool,
    /// Who sent it, if the platform says so.
    pub(super) sender: Option<Sender>,
}

/// The information in the name that a platform gave to an entry of its download.
pub(super) struct PlatformName {
    pub(super) sender: Sender,
    /// The part that all of the sender's entries share.
    pub(super) folder: String,
    /// What the student called the file. Empty if the entry is a folder.
    pub(super) file: String,
}

impl Upload {
    /// Its name without an extension.
    pub(super) fn label(&self) -> &str {
        self.items[0].label()
    }

    /// What the student called the files that they sent through a platform.
    pub(super) fn file_labels(&self) -> String {
        let names = self.items.iter().filter_map(|item| item.path.get(1));
        names.unique().map(|name| split_ending(name).0).join(" ")
    }

    /// `None` if the instructor has left it out.
    fn renamed(mut self, renames: &Renames, taken: &mut HashSet<String>) -> Option<Upload> {
        let items = self.items.into_iter();
        self.items = items
            .filter_map(|it| renames.apply_to_part(it, 0))
            .collect();
        if self.items.first()?.path[0] != self.listed_name {
            taken.remove(&self.listed_name.to_lowercase());
            self.name = give_free_name(&mut self.items, taken);
            // The new name decides whose it is.
            self.sender = None;
        }
        let items = self.items.into_iter();
        self.items = items.filter_map(|it| renames.apply(it, 1)).collect();
        (!self.items.is_empty()).then_some(self)
    }
}

/// The uploads of all the `batches`, after the instructor's `renames`. An upload with the same name
/// as an earlier one gets a number, so that either can be left out.
pub(super) fn of(batches: Vec<Batch>, renames: &Renames) -> Vec<Upload> {
    let mut taken = HashSet::new();
    let mut uploads = Vec::new();
    for Batch { origin, mut items } in batches {
        let senders = group_by_account(&mut items);
        for (name, mut items) in by_first_name(items) {
            let listed_name = give_free_name(&mut items, &mut taken);
            let sender = senders.get(&name).cloned();
            uploads.push(Upload {
                name: listed_name.clone(),
                listed_name,
                items,
                origin: origin.clone(),
                is_late: sender.as_ref().is_some_and(|it| it.is_late),
                sender,
            });
        }
    }
    // Only now are all the names known that a new name must not repeat.
    let renamed = (uploads.into_iter()).filter_map(|upload| upload.renamed(renames, &mut taken));
    renamed.collect()
}

/// Adds a number to the name of the upload that has these `items`, if that name is `taken`.
fn give_free_name(items: &mut [Item], taken: &mut HashSet<String>) -> String {
    let name = items[0].path[0].clone();
    let (label, ending) = name.split_at(items[0].label().len());
    let numbered = (2..).map(|number| format!("{label} ({number}){ending}"));
    let mut names = [name.clone()].into_iter().chain(numbered);
    let free_name = names
        .find(|it| taken.insert(it.to_lowercase()))
        .expect("the numbers never run out");
    for item in items {
        item.path[0].clone_from(&free_name);
    }
    free_name
}

/// The account that sent an entry of this name, if it looks like a platform's.
pub(super) fn account(name: &str) -> Option<String> {
    let from_platform = moodle::read(name).or_else(|| canvas::read_alone(name));
    from_platform.map(|it| it.sender.account)
}

/// Moves each account's files into one folder, and returns the sender of each such folder.
fn group_by_account(items: &mut [Item]) -> HashMap<String, Sender> {
    let names = items.iter().map(|item| item.path[0].as_str()).unique();
    let mut canvas_names = canvas::read_all(&names.collect_vec());

    let mut senders = HashMap::new();
    let mut from_canvas = Vec::new();
    for item in items.iter_mut() {
        let by_moodle = moodle::read(&item.path[0]);
        let by_canvas = (canvas_names.remove(&item.path[0])).filter(|_| !item.is_in_folder());
        let Some(name) = by_moodle.or(by_canvas) else {
            continue;
        };
        let file = (!name.file.is_empty()).then(|| safe_name(&name.file));
        let parts = [safe_name(&name.folder)].into_iter().chain(file);
        item.path.splice(..1, parts);
        let platform = name.sender.platform;
        senders.insert(item.path[0].clone(), name.sender);
        from_canvas.extend((platform == Platform::Canvas).then_some(item));
    }
    let by_sender = (from_canvas.into_iter()).into_group_map_by(|item| item.path[0].clone());
    by_sender.into_values().for_each(canvas::restore_names);
    moodle::split_off_groups(&mut senders, items);
    senders
}
