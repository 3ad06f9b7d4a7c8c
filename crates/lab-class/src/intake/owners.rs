//! Assigns each upload to its student.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use super::HandIn;
use super::listing::Item;
use super::matching::{Doubt, Matcher};
use super::names::{Kind, safe_name};
use super::uploads::Upload;
use crate::people::{Labels, Person, id_key};

/// Something in a download that matches no student.
#[derive(Debug)]
pub(crate) struct Unmatched {
    pub(crate) name: String,
    pub(crate) why: Failure,
    /// The upload, as if a nameless student had handed it in. `None` for a fault of a whole download.
    pub(crate) hand_in: Option<HandIn>,
    /// The students it may belong to, apart from those whom it names.
    pub(crate) students: Vec<usize>,
}

impl Unmatched {
    fn new(upload: Upload, why: Failure, students: Vec<usize>) -> Unmatched {
        Unmatched {
            name: upload.name.clone(),
            why,
            hand_in: Some(HandIn {
                uploads: vec![upload],
                ..HandIn::new(Person::default())
            }),
            students,
        }
    }
}

/// A hand-in for everyone on the roster, in its order. Each member has a copy of a team's upload.
pub(super) fn by_roster(
    uploads: Vec<Upload>,
    matcher: &Matcher,
    unmatched: &mut Vec<Unmatched>,
) -> Vec<HandIn> {
    let people = matcher.roster.people().iter().cloned();
    let mut hand_ins = people.map(HandIn::new).collect_vec();
    for upload in uploads {
        match matcher.owners(&upload) {
            Ok(owners) => {
                for index in owners {
                    hand_ins[index].uploads.push(upload.clone());
                }
            }
            Err(Doubt { why, students }) => unmatched.push(Unmatched::new(upload, why, students)),
        }
    }
    hand_ins
}

/// Without a roster, uploads belong together if they have the same account, number or name.
pub(super) fn by_labels(
    uploads: Vec<Upload>,
    labels: &Labels,
    unmatched: &mut Vec<Unmatched>,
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
            unmatched.push(Unmatched::new(upload, why.into(), Vec::new()));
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
