//! Groups the files of a download into uploads, following the layouts of course platforms.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lab_judge::regex;

use super::canvas;
use super::listing::{Item, by_first_name};
use super::names::{safe_name, split_ending};
use super::renames::Renames;
use super::wrappers::Batch;
use crate::people::{Platform, Sender};

/// What Moodle calls everyone under blind marking, in English and in Chinese.
const PARTICIPANT: [&str; 4] = ["Participant", "参与者", "参与人", "參與者"];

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
}

/// The uploads of all the `batches`, after the instructor's `renames`. An upload with the same name
/// as an earlier one gets a number, so that either can be left out.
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
                    // If the instructor renamed it, the new name decides whose it is.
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
    let from_platform = moodle(name).or_else(|| canvas::read_alone(name));
    from_platform.map(|it| it.sender.account)
}

/// Moves each account's files into one folder, and returns the sender of each such folder.
fn group_by_account(items: &mut [Item]) -> HashMap<String, Sender> {
    let names = items.iter().map(|item| item.path[0].as_str()).unique();
    let mut canvas_names = canvas::read_all(&names.collect_vec());

    let mut senders = HashMap::new();
    let mut from_canvas = Vec::new();
    for item in items {
        let by_moodle = moodle(&item.path[0]);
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
    senders
}

/// Reads `Full Name_123_assignsubmission_file`, which may have a file's name after it.
fn moodle(name: &str) -> Option<PlatformName> {
    let found = regex!(r"^((.*)_(\d+)_assignsubmission_[a-z]+)_?(.*)$").captures(name)?;
    let (_, [folder, name, account, file]) = found.extract();
    Some(PlatformName {
        sender: Sender {
            platform: Platform::Moodle,
            name: name.replace('_', " "),
            account: account.to_owned(),
            is_anonymous: PARTICIPANT.contains(&name.trim()),
            is_late: false,
        },
        folder: folder.to_owned(),
        file: file.to_owned(),
    })
}
