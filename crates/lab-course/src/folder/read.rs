//! Reads all the files of a folder or a zip into memory, within limits.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use itertools::Itertools;
use lab_kit::text;
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::disk::{self, cannot_read};
use crate::{Contents, Failure, composed};

const MOST_FILES: usize = 5000;
const LARGEST_FILE_MIB: u64 = 32;
pub(super) const LARGEST_PROBLEM_MIB: u64 = 256;

pub(super) fn folder(folder: &Path) -> Result<Contents, Failure> {
    // ICPC packages link to the files that several of their parts share.
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    let entries = entries.filter_entry(|entry| !is_litter(&text_of(entry.file_name())));
    let entries = entries.filter_ok(|entry| entry.file_type().is_file());
    let entries: Vec<DirEntry> =
        (entries.take(MOST_FILES + 1).try_collect()).map_err(|error| cannot_read(folder, error))?;
    let size = |entry: &DirEntry| entry.metadata().map_or(0, |facts| facts.len());
    check_size(folder, entries.iter().map(size))?;
    let read = |entry: &DirEntry| {
        let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let within = within.iter().map(text_of).join("/");
        let bytes = disk::read_at_most(entry.path(), largest_mib(&within))?;
        Ok((within, bytes))
    };
    entries.iter().map(read).collect()
}

pub(super) fn zip(path: &Path) -> Result<Contents, Failure> {
    let mut zip = open(path)?;
    let entries = entries_of(&zip);
    check_size(path, entries.iter().map(|entry| entry.size))?;
    let mut contents = Contents::new();
    for Entry { index, name, size } in entries {
        let shown = path.join(&name);
        let fault = |why: Failure| Err(why.in_file(&shown.display().to_string()));
        let most_mib = largest_mib(&name);
        if size > most_mib << 20 {
            return fault(
                text!("it is larger than {most_mib} MiB", "超过了 {most_mib} MiB").into(),
            );
        }
        let file = zip.by_index(index).map_err(|it| cannot_read(&shown, it))?;
        // These names become paths on the disk when a problem is handed out.
        if file.is_symlink() || name.contains(':') || name.split('/').contains(&"..") {
            return fault(Failure::from(text!(
                "this is a link or an unsafe path; unpack the zip yourself",
                "这是链接或不安全的路径；请自行解压此 zip 文件",
            )));
        }
        let mut bytes = Vec::new();
        let read = file.take(size + 1).read_to_end(&mut bytes);
        if read.map_err(|error| cannot_read(&shown, error))? as u64 != size {
            return fault(text!("the zip is damaged", "压缩包已损坏").into());
        }
        contents.insert(name, bytes);
    }
    Ok(contents)
}

/// The paths of the files in a zip. There are none if it cannot be read.
pub(super) fn names_in_zip(path: &Path) -> Vec<String> {
    let entries = open(path).map(|zip| entries_of(&zip)).unwrap_or_default();
    entries.into_iter().map(|entry| entry.name).collect()
}

/// A file in a zip.
struct Entry {
    index: usize,
    name: String,
    size: u64,
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, Failure> {
    let file = File::open(path).map_err(|error| cannot_read(path, error))?;
    ZipArchive::new(BufReader::new(file)).map_err(|error| cannot_read(path, error))
}

fn entries_of(zip: &ZipArchive<BufReader<File>>) -> Vec<Entry> {
    let all = zip.metadata();
    let file = |index| {
        let entry = all.entry(index).ok()?;
        let name = composed(&lab_kit::decode(entry.name_raw())).replace('\\', "/");
        let mut parts = name.split('/').filter(|it| !["", "."].contains(it));
        let is_wanted =
            !name.ends_with('/') && parts.clone().all(|it| it == ".." || !is_litter(it));
        is_wanted.then(|| Entry {
            index,
            name: parts.join("/"),
            size: entry.size(),
        })
    };
    (0..all.len()).filter_map(file).collect()
}

/// An FPS file holds whole problems.
fn largest_mib(path: &str) -> u64 {
    match path.to_lowercase().ends_with(".xml") {
        true => LARGEST_PROBLEM_MIB,
        false => LARGEST_FILE_MIB,
    }
}

fn check_size(path: &Path, sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), Failure> {
    if sizes.len() <= MOST_FILES && sizes.fold(0, u64::saturating_add) <= LARGEST_PROBLEM_MIB << 20
    {
        return Ok(());
    }
    let why = Failure::from(text!(
        "a problem may have at most {MOST_FILES} files, of {LARGEST_PROBLEM_MIB} MiB in all, and so may a zip or a folder of problems",
        "每道题至多 {MOST_FILES} 个文件，总共不超过 {LARGEST_PROBLEM_MIB} MiB；含有多道题的 zip 文件或文件夹也是如此",
    ));
    Err(why.in_file(&path.display().to_string()))
}

pub(super) fn text_of(name: &OsStr) -> String {
    composed(&lab_kit::decode(name.as_encoded_bytes()))
}

/// Whether this is the name of something that systems, editors and Git leave in a folder.
pub(super) fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_hidden = name.starts_with('.') && name != ".timelimit";
    is_hidden || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&*name)
}
