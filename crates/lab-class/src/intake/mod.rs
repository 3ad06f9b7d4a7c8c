//! Sorts the files of the downloads by student.

mod canvas;
mod listing;
mod names;
mod owners;
#[cfg(test)]
mod platform_tests;
mod renames;
mod seven_zip;
#[cfg(test)]
mod tests;
mod unpack;
mod uploads;
mod wrappers;

use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::cannot_read;
use lab_course::{CourseSettings, Exercise, Failure};
use lab_judge::name_as_text;
use lab_kit::text;

use crate::Roster;
use crate::people::{Directory, Labels, Person};
use listing::{Content, Item};
use names::split_ending;
use renames::Renames;
use uploads::Upload;
use wrappers::{Batch, Unwrapper};

pub use names::{is_archive, is_report, safe_name};
pub(crate) use names::{is_source_as_text, may_hold_source};
pub use seven_zip::has_seven_zip;
pub(crate) use unpack::Unpacked;
pub use unpack::unpack_whole;

/// The first part of every path when a single student is graded.
const LONE_UPLOAD: &str = "submission";

/// The students, each with what they handed in. Nothing has been unpacked yet.
#[derive(Debug)]
pub struct Class {
    /// In the roster's order, or else by number.
    pub(crate) hand_ins: Vec<HandIn>,
    /// The uploads that match no student, and why.
    pub(crate) unmatched: Vec<(String, Failure)>,
    pub(crate) renames: Renames,
    pub(crate) roster_warnings: Vec<Failure>,
    /// Has the students in the same order as `hand_ins`.
    pub(crate) directory: Directory,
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
    /// Lists the `downloads`, which are folders or zips. `own_files` are the instructor's files,
    /// which are skipped even if they are inside a download.
    pub fn gather(
        downloads: &[PathBuf],
        own_files: &[PathBuf],
        roster: Option<&Roster>,
        course: &CourseSettings,
        exercises: &[Exercise],
    ) -> Result<Class, Failure> {
        let labels = Labels::new(exercises, course.name_pattern.as_deref());
        let renames = Renames::new(&course.rename);
        let roster_warnings = roster.map_or(Vec::new(), |it| it.warnings.clone());
        let roster = roster.map(|roster| Directory::new(roster.people.clone(), &labels));
        let unwrapper = Unwrapper {
            exercises,
            labels: &labels,
            roster: roster.as_ref(),
        };

        let (mut batches, mut unmatched) = (Vec::new(), Vec::new());
        for (index, download) in downloads.iter().enumerate() {
            let name = safe_name(&name_as_text(download.file_name().unwrap_or_default()));
            // A late hand-in often comes by itself.
            if index > 0 && download.is_file() && unwrapper.is_one_students(split_ending(&name).0) {
                let content = Content::OnDisk(download.clone());
                let items = vec![Item {
                    path: vec![name],
                    content,
                }];
                batches.push(Batch { topic: None, items });
                continue;
            }
            let shown = download.display().to_string();
            let (items, warning) = list(download, own_files)?;
            if items.is_empty() {
                return Err(text!("{shown} contains no hand-ins", "{shown} 中没有作业").into());
            }
            unmatched.extend(warning.map(|why| (shown, why)));
            batches.extend(unwrapper.batches(&name, items, None));
        }
        let uploads = uploads::of(batches, &renames);
        let mut hand_ins = match &roster {
            Some(roster) => owners::by_roster(uploads, roster, &mut unmatched),
            None => owners::by_labels(uploads, &labels, &mut unmatched),
        };
        owners::give_handles(&mut hand_ins);
        let people = hand_ins.iter().map(|it| it.person.clone()).collect();
        Ok(Class {
            directory: Directory::new(people, &labels),
            hand_ins,
            unmatched,
            renames,
            roster_warnings,
            most_bytes: course.limits.unpacked,
        })
    }

    /// A class of one nameless student, who has handed in all that is in `folder`.
    pub fn of_one(
        folder: &Path,
        course: &CourseSettings,
        exercises: &[Exercise],
    ) -> Result<Class, Failure> {
        let (mut items, _) = list(folder, &[])?;
        for item in &mut items {
            item.path.insert(0, LONE_UPLOAD.to_owned());
        }
        let (renames, person) = (Renames::new(&course.rename), Person::default());
        let hand_in = HandIn {
            person: person.clone(),
            handle: LONE_UPLOAD.to_owned(),
            uploads: uploads::of(vec![Batch { topic: None, items }], &renames),
        };
        Ok(Class {
            directory: Directory::new(vec![person], &Labels::new(exercises, None)),
            hand_ins: vec![hand_in],
            unmatched: Vec::new(),
            renames,
            roster_warnings: Vec::new(),
            most_bytes: course.limits.unpacked,
        })
    }

    /// If a part of `path` in this `hand_in` names a different student, returns that student's
    /// handle.
    pub(crate) fn other_student_in(&self, path: &str, hand_in: &HandIn) -> Option<String> {
        path.split('/').skip(1).find_map(|name| {
            let named = self.directory.named_clearly(split_ending(name).0);
            let handles = named
                .iter()
                .map(|&at| &self.hand_ins[at].handle)
                .collect_vec();
            let first = handles
                .first()
                .filter(|_| !handles.contains(&&hand_in.handle));
            first.map(|&handle| handle.clone())
        })
    }

    /// The number of students, including those who handed in nothing.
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
        self.upload_names().join(", ")
    }

    pub(crate) fn upload_names(&self) -> impl Iterator<Item = &str> {
        self.uploads.iter().map(|upload| upload.name.as_str())
    }

    /// The topic of the download that the file at `path` came in, if its name says one.
    pub(crate) fn topic_of_upload(&self, path: &str) -> Option<String> {
        let first = path.split('/').next()?;
        self.uploads
            .iter()
            .find(|it| it.name == first)?
            .topic
            .clone()
    }

    /// Whether the platform has marked an upload as late.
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
