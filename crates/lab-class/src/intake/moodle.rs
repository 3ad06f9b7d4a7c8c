//! Parses the names that Moodle gives to the entries of a download.
//!
//! An entry is called `Full Name_123_assignsubmission_file`, with a file's name after it if the
//! download has no folders. A group's entry has the group's name and number, and the default group
//! has no number. Older versions write a copy for each member instead, as `Group-Full Name_123_…`.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use lab_judge::regex;

use super::listing::Item;
use super::uploads::PlatformName;
use crate::people::{Platform, Sender};

/// What Moodle calls everyone under blind marking, in English and in Chinese.
const PARTICIPANT: [&str; 4] = ["Participant", "参与者", "参与人", "參與者"];

/// Files that agree this far are taken to be the same.
const MOST_COMPARED_BYTES: u64 = 1 << 20;

/// Parses `name`, if Moodle could have produced it.
pub(super) fn read(name: &str) -> Option<PlatformName> {
    let found = regex!(r"^((.*?)((?:_\d+)?)_assignsubmission_[a-z]+)_?(.*)$").captures(name)?;
    let (_, [folder, name, account, file]) = found.extract();
    Some(PlatformName {
        sender: Sender {
            platform: Platform::Moodle,
            name: name.replace('_', " "),
            written_name: name.to_owned(),
            account: account.trim_start_matches('_').to_owned(),
            team: None,
            is_anonymous: PARTICIPANT.contains(&name.trim()),
            is_late: false,
        },
        folder: folder.to_owned(),
        file: file.to_owned(),
    })
}

/// Splits each `Group-Full Name` among the `senders`, whose keys are the folders of the `items`.
///
/// A name may have a hyphen of its own, and a school may put the class before it. So we only see a
/// group where every name has a hyphen, and all who start with the same words have the same files.
pub(super) fn split_off_groups(senders: &mut HashMap<String, Sender>, items: &[Item]) {
    let may_have_group = |it: &Sender| it.platform == Platform::Moodle && it.name.contains('-');
    if !senders.values().all(may_have_group) {
        return;
    }
    let with_account = |item: &Item| {
        Some((
            senders.get(&item.path[0])?.account.clone(),
            item_hash(item)?,
        ))
    };
    let files = items
        .iter()
        .filter_map(with_account)
        .sorted()
        .into_group_map();
    let accounts = senders
        .values()
        .map(|it| (it.name.clone(), it.account.clone()));
    let accounts = accounts.unique().collect_vec();
    let group_end = |name: &str| {
        let mut hyphens = name.rmatch_indices('-').map(|(at, _)| at);
        hyphens.find(|&at| {
            let members = accounts
                .iter()
                .filter(|(other, _)| other.starts_with(&name[..=at]));
            let mut their_files = members.map(|(_, account)| files.get(account));
            their_files.clone().count() > 1 && matches!(their_files.all_equal_value(), Ok(Some(_)))
        })
    };
    if accounts.iter().all(|(name, _)| group_end(name).is_none()) {
        return;
    }
    for sender in senders.values_mut() {
        // A group of one has nobody to compare with, and its name may not be whole.
        let end = group_end(&sender.name);
        sender.team = end.map(|at| sender.name[..at].to_owned());
        if let Some(at) = end.or(sender.name.rfind('-')) {
            sender.name = sender.name.split_off(at + 1);
            sender.is_anonymous = PARTICIPANT.contains(&sender.name.trim());
        }
    }
}

/// A hash of a file's content and its path within the upload. `None` if it has no content.
fn item_hash(item: &Item) -> Option<u64> {
    let mut bytes = Vec::new();
    let size = item.copy(MOST_COMPARED_BYTES, &mut bytes).ok()?;
    let mut hasher = DefaultHasher::new();
    (&item.path[1..], bytes).hash(&mut hasher);
    (size > 0).then(|| hasher.finish())
}
