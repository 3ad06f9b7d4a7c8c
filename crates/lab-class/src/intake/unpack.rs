//! Writing one student's files to a folder, within limits.
//!
//! An archive becomes a folder of the same name. So a path in that folder is also the path that
//! the instructor is shown.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::{CourseSettings, Failure, Lab, Topics, composed};
use lab_judge::{name_as_text, regex};
use lab_kit::text;
use regex::Captures;

use super::listing::{self, Content, Item, unreadable};
use super::names::{Kind, safe_name, split_ending};
use super::renames::Renames;
use super::{Class, HandIn, seven_zip};

const MOST_FILES: usize = 5000;
const MOST_ARCHIVES: usize = 100;

/// Archives within archives. A `.tar.gz` counts as two.
const DEEPEST_NESTING: usize = 4;

/// The result of unpacking a student's uploads.
#[derive(Debug, Default)]
pub(crate) struct Unpacked {
    /// The files that may be the student's report.
    pub(crate) reports: Vec<PathBuf>,
    /// The paths of the files in which no program is looked for.
    pub(crate) others: Vec<String>,
    /// What could not be read, and why.
    pub(crate) unread: Vec<(String, Failure)>,
}

struct Unpacker<'a> {
    renames: &'a Renames,
    /// Whether notes, pictures and all other files are written too.
    takes_everything: bool,
    most_bytes: u64,
    folder: &'a Path,
    is_confined: bool,
    bytes_left: u64,
    files: usize,
    archives: usize,
    done: Unpacked,
}

/// Why a file was not unpacked.
enum Stop {
    /// This file cannot be read, but the others may still be unpacked.
    Unreadable(Failure),
    /// A limit was exceeded. A program could now be missing files, so nothing is graded.
    PastLimit(Failure),
}

impl Class {
    /// Writes the sources and reports of `hand_in` into `folder`. Fails if they exceed a limit.
    pub(crate) fn unpack(
        &self,
        hand_in: &HandIn,
        folder: &Path,
        is_confined: bool,
    ) -> Result<Unpacked, Failure> {
        let mut unpacker = Unpacker::new(folder, &self.renames, self.most_bytes, is_confined);
        for upload in &hand_in.uploads {
            unpacker.all(&upload.items, 0)?;
        }
        Ok(unpacker.done)
    }
}

/// Writes all that one `archive` holds into a folder of its name in `folder`. Returns why some
/// files could not be read, and fails if none could.
pub fn unpack_whole(
    archive: &Path,
    folder: &Path,
    course: &CourseSettings,
    is_confined: bool,
) -> Result<Vec<Failure>, Failure> {
    let name = safe_name(&name_as_text(archive.file_name().unwrap_or_default()));
    let item = Item {
        path: vec![name.clone()],
        content: Content::OnDisk(archive.to_owned()),
    };
    let renames = Renames::new(&course.rename);
    let mut unpacker = Unpacker::new(folder, &renames, course.limits.unpacked, is_confined);
    unpacker.takes_everything = true;
    let shown = archive.display().to_string();
    (unpacker.all(&[item], 0)).map_err(|why| why.in_file(&shown))?;
    let unread = unpacker.done.unread.into_iter();
    let mut unread = unread.map(|(path, why)| why.in_file(&path));
    if folder.join(name).is_dir() {
        return Ok(unread.collect());
    }
    let empty = || Failure::from(text!("the archive is empty", "压缩包是空的")).in_file(&shown);
    Err(unread.next().unwrap_or_else(empty))
}

impl<'a> Unpacker<'a> {
    fn new(folder: &'a Path, renames: &'a Renames, most_bytes: u64, is_confined: bool) -> Self {
        Unpacker {
            renames,
            takes_everything: false,
            most_bytes,
            folder,
            is_confined,
            bytes_left: most_bytes,
            files: 0,
            archives: 0,
            done: Unpacked::default(),
        }
    }

    fn all(&mut self, items: &[Item], nesting: usize) -> Result<(), Failure> {
        // Each kind of damage is reported once, however many files it affects.
        let mut faults = Vec::new();
        // A student's folder may still hold a zip that `pack` made of an earlier version of it.
        let labs = items
            .iter()
            .filter(|item| item.name() == Lab::FILE)
            .map(Item::folder)
            .collect_vec();
        let is_earlier_pack =
            |item: &&Item| item.name().ends_with(".zip") && labs.contains(&item.folder());
        // It may also hold the checkers that the instructor handed out with the problems.
        let is_checker = |item: &&Item| {
            let mut inside = labs.iter().filter_map(|lab| item.path.strip_prefix(*lab));
            inside.any(|path| match path {
                [problems, _, name, ..] => {
                    problems == Topics::FOLDER && split_ending(name).0 == "checker"
                }
                _ => false,
            })
        };
        let is_students_work = |item: &&Item| !is_earlier_pack(item) && !is_checker(item);
        for item in items.iter().filter(is_students_work) {
            match self.one(item, nesting) {
                Ok(()) => {}
                Err(Stop::Unreadable(why)) => faults.push((item.path.join("/"), why)),
                Err(Stop::PastLimit(why)) => return Err(why),
            }
        }
        let faults = faults
            .into_iter()
            .unique_by(|(_, why)| why.text().en.clone());
        self.done.unread.extend(faults);
        Ok(())
    }

    fn one(&mut self, item: &Item, nesting: usize) -> Result<(), Stop> {
        match (&item.content, Kind::of(item.name())) {
            (Content::Folder, _) => {}
            _ if item.is_passed_over() => self.done.others.push(item.path.join("/")),
            (Content::Refused(why), _) => return Err(Stop::Unreadable(why.clone())),
            (_, Kind::Other) if self.takes_everything => self.write(item, &self.free_path(item))?,
            (_, Kind::Other) => self.done.others.push(item.path.join("/")),
            (_, Kind::Archive) => self.archive(item, nesting + 1)?,
            (_, Kind::Source) => {
                let path = self.free_path(item);
                self.write(item, &path)?;
                compose_includes(&path)?;
            }
            (_, Kind::Report) => {
                let path = self.free_path(item);
                self.write(item, &path)?;
                self.done.reports.push(path);
                self.done.others.push(item.path.join("/"));
            }
        }
        Ok(())
    }

    fn archive(&mut self, item: &Item, nesting: usize) -> Result<(), Stop> {
        self.archives += 1;
        if nesting > DEEPEST_NESTING || self.archives > MOST_ARCHIVES {
            return Err(Stop::PastLimit(
                text!(
                    "it has more than {MOST_ARCHIVES} archives, or archives nested more than \
                     {DEEPEST_NESTING} deep",
                    "其中的压缩包超过 {MOST_ARCHIVES} 个，或嵌套超过 {DEEPEST_NESTING} 层",
                )
                .into(),
            ));
        }
        // Copy it under our own name, which 7-Zip cannot mistake for an option or a wildcard.
        let scratch = tempfile::tempdir_in(self.folder)?;
        let copy = scratch
            .path()
            .join(format!("archive{}", split_ending(item.name()).1));
        self.write(item, &copy)?;

        // When asked for a zip, many students just rename their RAR file.
        let mut start = Vec::new();
        File::open(&copy)?.take(4).read_to_end(&mut start)?;
        let is_foreign = [&b"Rar!"[..], b"7z\xBC\xAF"].contains(&&*start);
        let is_zip = start.starts_with(b"PK")
            || (!is_foreign && item.name().to_lowercase().ends_with(".zip"));
        let inside = if is_zip {
            match listing::of_zip(File::open(&copy)?)? {
                (_, Some(why)) => return Err(why.into()),
                (items, None) => items,
            }
        } else {
            seven_zip::list(&copy, self.bytes_left, self.is_confined)?
                .ok_or_else(|| self.too_large())?
        };

        // Two archives' names may differ only in case, which the file system may ignore. Their
        // files must not be mixed.
        let mut own_path = item.folder().to_vec();
        let folder = self.free_path(item);
        own_path.push(
            folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        );
        let placed = inside.into_iter().filter_map(|mut inner| {
            inner.path.splice(..0, own_path.iter().cloned());
            self.renames.apply(inner, own_path.len())
        });
        self.all(&placed.collect_vec(), nesting)
            .map_err(Stop::PastLimit)
    }

    /// The path for `item`, with a number added if a file of that name already exists.
    fn free_path(&self, item: &Item) -> PathBuf {
        let path = self.folder.join(item.path.iter().collect::<PathBuf>());
        let (stem, ending) = split_ending(item.name());
        let others = (2..).map(|number| path.with_file_name(format!("{stem} ({number}){ending}")));
        let mut paths = [path.clone()].into_iter().chain(others);
        paths
            .find(|path| !path.exists())
            .expect("the numbers never run out")
    }

    fn write(&mut self, item: &Item, path: &Path) -> Result<(), Stop> {
        self.files += 1;
        if self.files > MOST_FILES {
            return Err(Stop::PastLimit(
                text!(
                    "it has more than {MOST_FILES} source files and reports",
                    "其中的源文件和报告超过 {MOST_FILES} 个",
                )
                .into(),
            ));
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create_new(path)?;
        let copied = item.copy(self.bytes_left + 1, &mut file);
        // The bytes that a damaged file produced before it failed count too.
        let left = self.bytes_left.checked_sub(file.metadata()?.len());
        self.bytes_left = left.ok_or_else(|| self.too_large())?;
        if copied.is_err() {
            drop(file);
            fs::remove_file(path)?;
        }
        Ok(copied.map(drop)?)
    }

    fn too_large(&self) -> Stop {
        let mib = self.most_bytes >> 20;
        Stop::PastLimit(
            text!(
                "it unpacks to more than {mib} MiB (unpacked_mib in course.toml)",
                "解压后超过 {mib} MiB（即 course.toml 中的 unpacked_mib）",
            )
            .into(),
        )
    }
}

/// Files are written under their [`composed`] names, so each `#include` must be composed too.
fn compose_includes(source: &Path) -> io::Result<()> {
    // A file in GBK has no separate accents.
    let Ok(text) = String::from_utf8(fs::read(source)?) else {
        return Ok(());
    };
    let include = regex!(r#"#\s*include\s*"[^"\n]*""#);
    let changed = include.replace_all(&text, |found: &Captures| composed(&found[0]));
    if changed != text {
        fs::write(source, changed.as_bytes())?;
    }
    Ok(())
}

impl From<Failure> for Stop {
    fn from(why: Failure) -> Stop {
        Stop::Unreadable(why)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Unreadable(unreadable(error))
    }
}
