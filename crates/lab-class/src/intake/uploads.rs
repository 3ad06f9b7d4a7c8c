//! From the files of a download to its uploads, in the layouts that course platforms use.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lab_judge::regex;

use super::listing::{Item, by_first_name};
use super::names::{safe_name, split_ending};
use super::renames::Renames;
use super::wrappers::Batch;

/// What one student sent at one time: a folder, an archive or a lone file.
#[derive(Debug)]
pub(super) struct Upload {
    /// The first part of every item's path.
    pub(super) name: String,
    pub(super) items: Vec<Item>,
    /// The topic that its download, or a wrapper, is named for.
    pub(super) topic: Option<String>,
    /// Who sent it, if the platform says so.
    pub(super) sender: Option<Sender>,
}

/// An account of Moodle's or Canvas's.
#[derive(Debug, Clone)]
pub(super) struct Sender {
    pub(super) name: String,
    /// The platform's own number, which is not the student's.
    pub(super) account: String,
    pub(super) is_late: bool,
}

impl Upload {
    /// Its name without an ending.
    pub(super) fn label(&self) -> &str {
        self.items[0].label()
    }

    /// What the student called the files that they sent through a platform.
    pub(super) fn file_labels(&self) -> String {
        let names = self.items.iter().filter_map(|item| item.path.get(1));
        names.unique().map(|name| split_ending(name).0).join(" ")
    }
}

/// The uploads of all the `batches`, after the instructor's `renames`. One that has the name of
/// an earlier one gets a number, so that either can be left out.
pub(super) fn of(batches: Vec<Batch>, renames: &Renames) -> Vec<Upload> {
    let mut taken = HashSet::new();
    let mut uploads = Vec::new();
    for Batch { topic, mut items } in batches {
        let senders = group_by_account(&mut items);
        for (name, items) in by_first_name(items) {
            let (label, ending) = name.split_at(items[0].label().len());
            let numbered = (2..).map(|number| format!("{label} ({number}){ending}"));
            let mut names = [name.clone()].into_iter().chain(numbered);
            let own_name = names
                .find(|it| taken.insert(it.to_lowercase()))
                .expect("the numbers never run out");
            let renamed = items.into_iter().filter_map(|mut item| {
                item.path[0].clone_from(&own_name);
                renames.apply(item, 0)
            });
            let items = renamed.collect_vec();
            if let Some(first) = items.first() {
                uploads.push(Upload {
                    name: first.path[0].clone(),
                    // A new name is the instructor's word on whose it is.
                    sender: senders
                        .get(&name)
                        .filter(|_| first.path[0] == own_name)
                        .cloned(),
                    topic: topic.clone(),
                    items,
                });
            }
        }
    }
    uploads
}

/// The account that sent an entry of this name, if it looks like a platform's.
pub(super) fn account(name: &str) -> Option<String> {
    let from_platform = moodle(name).or_else(|| canvas(name));
    from_platform.map(|(sender, ..)| sender.account)
}

/// Moves each account's files into one folder, and gives the sender of each such folder.
fn group_by_account(items: &mut [Item]) -> HashMap<String, Sender> {
    // A student may part their name, number and the date just as Canvas would, but then most
    // others do not.
    let names = items
        .iter()
        .map(|item| &item.path[0])
        .unique()
        .collect_vec();
    let are_most_canvas =
        2 * names.iter().filter(|name| canvas(name).is_some()).count() > names.len();
    let is_canvas = |name: &str| {
        are_most_canvas
            || (regex!(r"^[a-z]+_(?:LATE_)?\d+_\d{5,}_").is_match(name)
                && !regex!(r"_20\d{6}_").is_match(name))
    };

    let mut senders = HashMap::new();
    let mut from_canvas = Vec::new();
    for item in items {
        let first = item.path[0].clone();
        let by_canvas = canvas(&first).filter(|_| !item.is_in_folder() && is_canvas(&first));
        let is_from_canvas = by_canvas.is_some();
        if let Some((sender, folder, file)) = by_canvas.or_else(|| moodle(&first)) {
            let file = (!file.is_empty()).then(|| safe_name(file));
            item.path
                .splice(..1, [safe_name(folder)].into_iter().chain(file));
            senders.insert(item.path[0].clone(), sender);
        }
        from_canvas.extend(is_from_canvas.then_some(item));
    }
    restore_reuploaded_names(from_canvas);
    senders
}

/// The sender, the part of `name` that all their files share, and the rest.
fn moodle(name: &str) -> Option<(Sender, &str, &str)> {
    let found = regex!(r"^((.*)_(\d+)_assignsubmission_[a-z]+)_?(.*)$").captures(name)?;
    let (_, [folder, name, account, file]) = found.extract();
    let sender = Sender {
        name: name.replace('_', " "),
        account: account.to_owned(),
        is_late: false,
    };
    Some((sender, folder, file))
}

/// As [`moodle`]. A text or a link that was entered in the browser has no attachment's number.
fn canvas(name: &str) -> Option<(Sender, &str, &str)> {
    let pattern =
        regex!(r"^(([^_\sA-Z]+)((?:_LATE|_late)?)_(\d+))_(?:\d{3,}_(.+)|((?:text|link)\.html))$");
    let (_, [folder, name, late, account, file]) = pattern.captures(name)?.extract();
    // Canvas starts with a name, and a student often with their number.
    let sender = Sender {
        name: name.to_owned(),
        account: account.to_owned(),
        is_late: !late.is_empty(),
    };
    (!name.starts_with(|c: char| c.is_ascii_digit())).then_some((sender, folder, file))
}

/// Canvas makes `list-1.h` of a second `list.h`, which no `#include` would find.
fn restore_reuploaded_names(items: Vec<&mut Item>) {
    let restored = |item: &Item| {
        let mut path = item.path.clone();
        if let [_, name] = &mut path[..] {
            *name = regex!(r"-\d{1,2}(\.\w+)$").replace(name, "$1").into_owned();
        }
        path
    };
    let counts = items.iter().map(|item| restored(item)).counts();
    for item in items {
        let path = restored(item);
        if counts[&path] == 1 {
            item.path = path;
        }
    }
}
