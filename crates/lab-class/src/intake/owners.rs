//! Assigns each upload to its student.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::HandIn;
use super::listing::Item;
use super::names::{Kind, safe_name};
use super::uploads::Upload;
use crate::people::{Directory, Labels, Person, id_key};

/// The uploads that match no student, and why.
pub(super) type Unmatched = Vec<(String, Failure)>;

/// A hand-in for everyone on the roster, in its order.
pub(super) fn by_roster(
    uploads: Vec<Upload>,
    roster: &Directory,
    unmatched: &mut Unmatched,
) -> Vec<HandIn> {
    let mut hand_ins = roster
        .people()
        .iter()
        .cloned()
        .map(HandIn::new)
        .collect_vec();
    for upload in uploads {
        let found = match &upload.sender {
            Some(sender) => roster.find_sender(sender, &upload.file_labels()),
            None => roster.find(upload.label()),
        };
        match found {
            Ok(index) => hand_ins[index].uploads.push(upload),
            Err(why) => unmatched.push((upload.name, why)),
        }
    }
    hand_ins
}

/// Without a roster, uploads belong together if they have the same account, number or name.
pub(super) fn by_labels(
    uploads: Vec<Upload>,
    labels: &Labels,
    unmatched: &mut Unmatched,
) -> Vec<HandIn> {
    let people = uploads
        .iter()
        .map(|upload| sender(upload, labels))
        .collect_vec();
    // A number that appears with several names is a date, a class number or a typing mistake.
    let named = people.iter().filter(|person| person.has_chinese_name());
    let names_by_id = named
        .map(|it| (id_key(&it.id), it.name.clone()))
        .unique()
        .counts_by(|(id, _)| id);

    let mut hand_ins = BTreeMap::new();
    for (upload, person) in uploads.into_iter().zip(people) {
        let is_stray = |item: &Item| !item.is_in_folder() && Kind::of(item.name()) == Kind::Other;
        if person.id.is_empty() && (person.name.is_empty() || upload.items.iter().all(is_stray)) {
            let why = text!(
                "its name does not say whose it is",
                "无法从名称判断是谁的作业"
            );
            unmatched.push((upload.name, why.into()));
            continue;
        }
        let id = id_key(&person.id);
        let key = match &upload.sender {
            Some(sender) => ("account", sender.account.clone()),
            None if id.is_empty() || names_by_id.get(&id) > Some(&1) => {
                ("label", person.label().to_lowercase())
            }
            None => ("id", id),
        };
        let hand_in = hand_ins
            .entry(key)
            .or_insert_with(|| HandIn::new(person.clone()));
        if hand_in.person.name.is_empty() || person.has_chinese_name() {
            hand_in.person.name = person.name;
        }
        hand_in.uploads.push(upload);
    }
    let place =
        |HandIn { person, .. }: &HandIn| (person.id.is_empty(), person.id.len(), person.label());
    hand_ins.into_values().sorted_by_key(place).collect()
}

/// A platform knows the name, and the student may have put their number on a file.
fn sender(upload: &Upload, labels: &Labels) -> Person {
    let Some(sender) = &upload.sender else {
        return labels.person(upload.label());
    };
    let with_id = Some(labels.person(&sender.name))
        .filter(|person| !person.id.is_empty() && !sender.is_anonymous);
    with_id.unwrap_or_else(|| Person {
        name: sender.name.clone(),
        ..labels.person(&upload.file_labels())
    })
}

/// Students with the same name and no number use their upload's name, which is the same in every
/// run.
pub(super) fn give_handles(hand_ins: &mut [HandIn]) {
    let usual = |hand_in: &HandIn| safe_name(hand_in.person.label().trim_start_matches('.'));
    let counts = hand_ins.iter().map(|it| usual(it).to_lowercase()).counts();
    let mut taken = HashSet::new();
    for hand_in in hand_ins {
        let mut handle = usual(hand_in);
        if let (2.., [first, ..]) = (counts[&handle.to_lowercase()], &hand_in.uploads[..]) {
            handle = first.label().to_owned();
        }
        while !taken.insert(handle.to_lowercase()) {
            handle.push('_');
        }
        hand_in.handle = handle;
    }
}
