//! From the files of a download to its uploads, in the layouts that course platforms use.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_judge::regex;

use super::listing::Item;
use super::names::{Kind, safe_name, split_ending};
use super::renames::Renames;
use crate::people::Labels;

/// What one student sent at one time: a folder, an archive or a lone file.
#[derive(Debug)]
pub(super) struct Upload {
    /// The first part of every item's path.
    pub(super) name: String,
    pub(super) items: Vec<Item>,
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
        label(&self.items[0])
    }

    /// What the student called the files that they sent through a platform.
    pub(super) fn file_labels(&self) -> String {
        let names = self.items.iter().filter_map(|item| item.path.get(1));
        names.unique().map(|name| split_ending(name).0).join(" ")
    }
}

/// Takes away the folders that only wrap the uploads: the download's own, or one for each class.
/// `student` tells apart the students that labels name.
pub(super) fn unwrapped(
    mut items: Vec<Item>,
    labels: &Labels,
    student: &impl Fn(&str) -> Option<String>,
) -> Vec<Item> {
    let student_in = |item: &Item| {
        let sender = moodle(&item.path[0]).or_else(|| canvas(&item.path[0]));
        sender
            .map(|(sender, ..)| sender.account)
            .or_else(|| student(label(item)))
    };
    loop {
        let groups = by_first_name(items);
        let is_only_one = groups.values().filter(|it| may_be_work(&it[0])).count() == 1;
        let mut has_changed = false;
        items = Vec::new();
        for group in groups.into_values() {
            let inside = group.iter().filter_map(without_first_name).collect_vec();
            let entries = inside.iter().unique_by(|item| &item.path[0]).collect_vec();
            let students = entries
                .iter()
                .filter_map(|item| student_in(item))
                .unique()
                .count();
            let is_wrapper = match student_in(&group[0]) {
                Some(_) => is_only_one && students > 1,
                None if is_only_one => students > 0 || !is_project(&entries, labels),
                None => students > 1 && 2 * students >= entries.len(),
            };
            has_changed |= is_wrapper;
            items.extend(if is_wrapper { inside } else { group });
        }
        if !has_changed {
            return items;
        }
    }
}

/// Whether these `entries` of a folder look like one student's work, and not like a class's.
fn is_project(entries: &[&Item], labels: &Labels) -> bool {
    let is_part = |item: &Item| {
        let is_usual =
            regex!(r"(?i)^(?:main\.\w+|src|cargo\.toml|.*\.h(?:pp)?)$").is_match(&item.path[0]);
        is_usual || labels.person(label(item)).label().is_empty()
    };
    match entries {
        [only] if !only.is_in_folder() => Kind::of(only.name()) != Kind::Archive,
        _ => 2 * entries.iter().filter(|item| is_part(item)).count() >= entries.len(),
    }
}

/// Groups the `items`, after the instructor's `renames`.
pub(super) fn of(items: Vec<Item>, renames: &Renames) -> Vec<Upload> {
    // A student may use underscores just as Canvas does, but then most others do not.
    let entries = items.iter().unique_by(|item| &item.path[0]).collect_vec();
    let like_canvas = entries
        .iter()
        .filter(|it| !it.is_in_folder() && canvas(it.name()).is_some());
    let is_canvas = 2 * like_canvas.count() > entries.len();

    let mut senders = BTreeMap::new();
    let mut regrouped = Vec::new();
    for mut item in items {
        let first = item.path[0].clone();
        let from_platform = moodle(&first).or_else(|| canvas(&first).filter(|_| is_canvas));
        if let Some((sender, folder, file)) = from_platform {
            let file = (!file.is_empty()).then(|| safe_name(file));
            item.path
                .splice(..1, [safe_name(folder)].into_iter().chain(file));
            senders.insert(item.path[0].clone(), sender);
        }
        regrouped.push(item);
    }
    if is_canvas {
        restore_reuploaded_names(&mut regrouped);
    }
    let renamed = regrouped
        .into_iter()
        .filter_map(|item| renames.apply(item, 0));
    let upload = |(name, items)| Upload {
        sender: senders.get(&name).cloned(),
        name,
        items,
    };
    by_first_name(renamed).into_iter().map(upload).collect()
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
fn restore_reuploaded_names(items: &mut [Item]) {
    let restored = |item: &Item| {
        let mut path = item.path.clone();
        if let [_, name] = &mut path[..] {
            *name = regex!(r"-\d{1,2}(\.\w+)$").replace(name, "$1").into_owned();
        }
        path
    };
    let counts = items.iter().map(restored).counts();
    for item in items {
        let path = restored(item);
        if counts[&path] == 1 {
            item.path = path;
        }
    }
}

fn label(item: &Item) -> &str {
    match item.is_in_folder() {
        true => &item.path[0],
        false => split_ending(&item.path[0]).0,
    }
}

/// Whether the item is more than a loose document, such as a list of the uploads.
fn may_be_work(item: &Item) -> bool {
    item.is_in_folder() || matches!(Kind::of(item.name()), Kind::Source | Kind::Archive)
}

fn without_first_name(item: &Item) -> Option<Item> {
    (item.path.len() > 1).then(|| Item {
        path: item.path[1..].to_vec(),
        content: item.content.clone(),
    })
}

fn by_first_name(items: impl IntoIterator<Item = Item>) -> BTreeMap<String, Vec<Item>> {
    let groups = items
        .into_iter()
        .into_group_map_by(|item| item.path[0].clone());
    groups.into_iter().collect()
}
