//! Sorts the files of the downloads by student.

mod canvas;
mod decisions;
mod earlier;
mod hand_in;
mod listing;
mod matching;
mod moodle;
mod names;
mod owners;
#[cfg(test)]
mod platform_tests;
mod renames;
mod seven_zip;
#[cfg(test)]
mod team_tests;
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
use matching::Matcher;
use names::split_ending;
use renames::Renames;
use wrappers::{Batch, Origin, Unwrapper};

pub use decisions::Decisions;
pub use earlier::OutsideProgram;
pub(crate) use hand_in::HandIn;
pub use names::{is_archive, is_report, safe_name};
pub(crate) use names::{is_source_as_text, may_hold_source};
pub(crate) use owners::Unmatched;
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
    pub(crate) unmatched: Vec<Unmatched>,
    pub(crate) renames: Renames,
    /// About the roster, the teams and the instructor's decisions.
    pub(crate) warnings: Vec<Failure>,
    /// Has the students in the same order as `hand_ins`.
    pub(crate) directory: Directory,
    most_bytes: u64,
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
        let mut warnings = roster.map_or(Vec::new(), |it| it.warnings.clone());
        let teams = roster.filter(|_| course.teams).map(|it| it.teams.clone());
        let teams = &teams.unwrap_or_default();
        let roster = roster.map(|roster| {
            let mut people = roster.people.clone();
            teams.assign_to(&mut people);
            Directory::new(people, &labels)
        });
        let unwrapper = Unwrapper {
            exercises,
            labels: &labels,
            roster: roster.as_ref(),
            teams,
        };

        let mut unmatched = Vec::new();
        let batches = open(downloads, own_files, &unwrapper, &mut unmatched)?;
        let uploads = uploads::of(batches, &renames);
        let mut hand_ins = match &roster {
            Some(roster) => owners::by_roster(uploads, &Matcher { roster, teams }, &mut unmatched),
            None => owners::by_labels(uploads, &labels, &mut unmatched),
        };
        owners::give_handles(&mut hand_ins);
        for hand_in in &mut hand_ins {
            hand_in.complete_class();
            hand_in.apply_worksheet_status();
            if course.teams {
                warnings.extend(hand_in.complete_team(roster.is_some()));
            }
        }
        warnings.dedup_by_key(|why| why.text().en.clone());
        let people = hand_ins.iter().map(|it| it.person.clone()).collect();
        Ok(Class {
            directory: Directory::new(people, &labels),
            hand_ins,
            unmatched,
            renames,
            warnings,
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
            uploads: uploads::of(
                vec![Batch {
                    origin: Origin::default(),
                    items,
                }],
                &renames,
            ),
        };
        Ok(Class {
            directory: Directory::new(vec![person], &Labels::new(exercises, None)),
            hand_ins: vec![hand_in],
            unmatched: Vec::new(),
            renames,
            warnings: Vec::new(),
            most_bytes: course.limits.unpacked,
        })
    }

    /// Counts as late all that came in the download at position `first`, or in a later one.
    pub fn count_as_late_from(&mut self, first: usize) {
        for upload in self.hand_ins.iter_mut().flat_map(|it| &mut it.uploads) {
            upload.is_late |= upload.origin.download >= first;
        }
    }

    /// If a part of `path` in this `hand_in` names only students outside its team, returns the
    /// handle of one.
    pub(crate) fn other_student_in(&self, path: &str, hand_in: &HandIn) -> Option<String> {
        path.split('/').skip(1).find_map(|name| {
            let named = self.directory.named_clearly(split_ending(name).0);
            let named = named.iter().map(|&at| &self.hand_ins[at]).collect_vec();
            let is_own = |it: &&HandIn| it.handle == hand_in.handle || it.is_teammate_of(hand_in);
            let first = named.first().filter(|_| !named.iter().any(is_own));
            first.map(|other| other.handle.clone())
        })
    }

    /// The number of students, including those who handed in nothing.
    pub fn size(&self) -> usize {
        self.hand_ins.len()
    }
}

/// Lists the `downloads`, and opens the wrappers in them.
fn open(
    downloads: &[PathBuf],
    own_files: &[PathBuf],
    unwrapper: &Unwrapper,
    unmatched: &mut Vec<Unmatched>,
) -> Result<Vec<Batch>, Failure> {
    let mut batches = Vec::new();
    for (index, download) in downloads.iter().enumerate() {
        let name = safe_name(&name_as_text(download.file_name().unwrap_or_default()));
        let origin = Origin {
            download: index,
            ..Origin::default()
        };
        // A zip that is named for a team may still hold an upload of each member.
        let holds_several =
            || list(download, &[]).is_ok_and(|(items, _)| unwrapper.holds_several_uploads(&items));
        // A late hand-in often comes by itself.
        let is_one_upload =
            index > 0 && unwrapper.is_one_upload(split_ending(&name).0) && !holds_several();
        if is_one_upload && download.is_file() {
            let content = Content::OnDisk(download.clone());
            let items = vec![Item {
                path: vec![name],
                content,
            }];
            batches.push(Batch { origin, items });
            continue;
        }
        // A folder of late hand-ins may lie inside the folder of the others.
        let others = downloads.iter().filter(|&other| other != download);
        let (mut items, fault) = list(download, &others.chain(own_files).cloned().collect_vec())?;
        let shown = download.display().to_string();
        if items.is_empty() {
            return Err(text!("{shown} contains no hand-ins", "{shown} 中没有作业").into());
        }
        unmatched.extend(fault.map(|why| Unmatched {
            name: shown,
            why,
            hand_in: None,
            students: Vec::new(),
        }));
        if is_one_upload {
            for item in &mut items {
                item.path.insert(0, name.clone());
            }
            batches.push(Batch { origin, items });
        } else {
            batches.extend(unwrapper.batches(&name, items, origin));
        }
    }
    Ok(batches)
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
