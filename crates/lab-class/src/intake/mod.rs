//! From downloads to each student's files.

mod listing;
mod names;
mod renames;
mod seven_zip;
#[cfg(test)]
mod tests;
mod unpack;
mod uploads;

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::cannot_read;
use lab_course::{Course, Exercise};
use lab_kit::cli::Failure;
use lab_kit::text;

use crate::Roster;
use crate::people::{Directory, Labels, Person, id_key};
use listing::Item;
use names::Kind;
use renames::Renames;
use uploads::Upload;

pub(crate) use names::safe_name;
pub use seven_zip::has_seven_zip;
pub(crate) use unpack::Unpacked;

/// The students, each with what they handed in. Nothing has been unpacked yet.
#[derive(Debug)]
pub struct Class {
    /// In the roster's order, or else by number.
    pub(crate) hand_ins: Vec<HandIn>,
    /// The uploads that are nobody's, and why.
    pub(crate) unmatched: Vec<(String, Failure)>,
    pub(crate) renames: Renames,
    pub(crate) labels: Labels,
    most_bytes: u64,
}

/// One student, and what they sent, which may be nothing.
#[derive(Debug)]
pub(crate) struct HandIn {
    pub(crate) person: Person,
    /// A file name that no other student has.
    pub(crate) handle: String,
    uploads: Vec<Upload>,
}

impl Class {
    /// Lists the `downloads`, which are folders or zips. `own_files` are the instructor's, and
    /// are no student's upload even if they lie among those.
    pub fn gather(
        downloads: &[PathBuf],
        own_files: &[PathBuf],
        roster: Option<&Roster>,
        course: &Course,
        exercises: &[Exercise],
    ) -> Result<Class, Failure> {
        let labels = Labels::new(exercises, course.name_pattern.as_deref());
        let renames = Renames::new(&course.rename);
        let directory = roster.map(|roster| Directory::new(&roster.people, &labels));
        let student = |label: &str| match &directory {
            Some(directory) => directory.find(label).ok().map(|index| index.to_string()),
            None => Some(id_key(&labels.person(label).id)).filter(|id| !id.is_empty()),
        };

        let (mut all, mut unmatched) = (Vec::new(), Vec::new());
        for download in downloads {
            let shown = download.display().to_string();
            let (items, warning) = list(download, own_files)?;
            if items.is_empty() {
                return Err(text!("{shown} holds no hand-ins", "{shown} 中没有作业").into());
            }
            unmatched.extend(warning.map(|why| (shown, why)));
            all.extend(uploads::of(
                uploads::unwrapped(items, &labels, &student),
                &renames,
            ));
        }
        let mut hand_ins = match roster.zip(directory) {
            Some((roster, directory)) => by_roster(all, roster, &directory, &mut unmatched),
            None => by_labels(all, &labels, &mut unmatched),
        };
        give_handles(&mut hand_ins);
        Ok(Class {
            hand_ins,
            unmatched,
            renames,
            labels,
            most_bytes: course.limits.unpacked,
        })
    }

    /// The number of students, with those who handed in nothing.
    pub fn size(&self) -> usize {
        self.hand_ins.len()
    }
}

impl HandIn {
    fn new(person: Person) -> HandIn {
        HandIn {
            person,
            handle: String::new(),
            uploads: Vec::new(),
        }
    }

    /// The names of the uploads. Empty if there are none.
    pub(crate) fn source(&self) -> String {
        self.uploads.iter().map(|upload| &upload.name).join(", ")
    }

    /// Whether the platform says so.
    pub(crate) fn is_late(&self) -> bool {
        let mut senders = self
            .uploads
            .iter()
            .filter_map(|upload| upload.sender.as_ref());
        senders.any(|sender| sender.is_late)
    }
}

fn list(download: &Path, own_files: &[PathBuf]) -> Result<(Vec<Item>, Option<Failure>), Failure> {
    let shown = download.display().to_string();
    if !download.exists() {
        return Err(text!("{shown} does not exist", "{shown} 不存在").into());
    }
    let unreadable = |error| cannot_read(download, error);
    if download.is_dir() {
        let own_files = own_files.iter().filter_map(|path| path.canonicalize().ok());
        let folder = download.canonicalize().map_err(unreadable)?;
        return Ok((listing::of_folder(&folder, &own_files.collect_vec()), None));
    }
    let listed = listing::of_zip(File::open(download).map_err(unreadable)?);
    listed.map_err(|why| match shown.to_lowercase().ends_with(".zip") {
        true => why.in_file(&shown),
        false => text!(
            "{shown} is neither a folder nor a zip. Unpack any other archive first; for one program, use `check`",
            "{shown} 既不是文件夹，也不是 zip 文件。其他压缩包请先解压；评测单个程序请用 check 命令",
        )
        .into(),
    })
}

fn by_roster(
    uploads: Vec<Upload>,
    roster: &Roster,
    directory: &Directory,
    unmatched: &mut Vec<(String, Failure)>,
) -> Vec<HandIn> {
    let mut hand_ins = roster.people.iter().cloned().map(HandIn::new).collect_vec();
    for upload in uploads {
        let found = match &upload.sender {
            // A file's name may tell namesakes apart, or say who a nickname is.
            Some(sender) => (directory.find(&sender.name))
                .or_else(|_| directory.find(&format!("{} {}", sender.name, upload.file_labels()))),
            None => directory.find(upload.label()),
        };
        match found {
            Ok(index) => hand_ins[index].uploads.push(upload),
            Err(why) => unmatched.push((upload.name, why)),
        }
    }
    hand_ins
}

/// Without a roster, uploads belong together if they have the same account, number or name.
fn by_labels(
    uploads: Vec<Upload>,
    labels: &Labels,
    unmatched: &mut Vec<(String, Failure)>,
) -> Vec<HandIn> {
    let mut hand_ins = BTreeMap::new();
    for upload in uploads {
        let mut person = labels.person(upload.label());
        let key = match &upload.sender {
            Some(sender) => {
                let own = labels.person(&sender.name);
                person = match own.id.as_str() {
                    "" => Person {
                        name: sender.name.clone(),
                        ..labels.person(&upload.file_labels())
                    },
                    _ => own,
                };
                ("account", sender.account.clone())
            }
            None if person.id.is_empty() => ("name", person.name.to_lowercase()),
            None => ("id", id_key(&person.id)),
        };
        let is_stray = |item: &Item| !item.is_in_folder() && Kind::of(item.name()) == Kind::Other;
        if person.id.is_empty() && (person.name.is_empty() || upload.items.iter().all(is_stray)) {
            let why = text!(
                "its name does not say whose it is",
                "无法从名称判断是谁的作业"
            );
            unmatched.push((upload.name, why.into()));
            continue;
        }
        let hand_in = hand_ins
            .entry(key)
            .or_insert_with(|| HandIn::new(person.clone()));
        if hand_in.person.name.is_empty() {
            hand_in.person.name = person.name;
        }
        hand_in.uploads.push(upload);
    }
    let place =
        |HandIn { person, .. }: &HandIn| (person.id.is_empty(), person.id.len(), person.label());
    hand_ins.into_values().sorted_by_key(place).collect()
}

/// Namesakes without numbers go by their uploads' names, which stay the same from run to run.
fn give_handles(hand_ins: &mut [HandIn]) {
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
