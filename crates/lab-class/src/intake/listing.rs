//! Lists the contents of a folder or a zip without unpacking it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::{is_passed_over, name_as_text};
use lab_kit::text;
use walkdir::{DirEntry, WalkDir};
use zip::CompressionMethod::{Deflated, Stored};
use zip::ZipArchive;
use zip::result::ZipError;

use super::names::{decode_path, is_litter, safe_name, split_ending};

/// The bit of an entry's flags that says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

/// One file or folder.
#[derive(Debug, Clone)]
pub(super) struct Item {
    /// Never empty, and every part is a safe name.
    pub(super) path: Vec<String>,
    pub(super) content: Content,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    Folder,
    OnDisk(PathBuf),
    InZip(Arc<Mutex<ZipArchive<BufReader<File>>>>, usize),
    /// A part of 7-Zip's output: the file that holds it, an offset and a length.
    Printed(Arc<File>, u64, u64),
    Refused(Failure),
}

impl Item {
    /// The entry that an archive calls `path`. `None` if it is a system's junk file or a build
    /// product.
    pub(super) fn in_archive(path: &str, mut content: Content) -> Option<Item> {
        let parts = path
            .split(['/', '\\'])
            .filter(|part| !["", "."].contains(part));
        if parts.clone().any(|part| part == "..") {
            let why = text!(
                "its path leads out of the archive, so it was not unpacked",
                "路径指向压缩包之外，未予解压"
            );
            content = Content::Refused(why.into());
        } else if !is_wanted(&parts.clone().collect_vec()) {
            return None;
        }
        let path: Vec<String> = parts.map(safe_name).collect();
        (!path.is_empty()).then_some(Item { path, content })
    }

    pub(super) fn name(&self) -> &str {
        &self.path[self.path.len() - 1]
    }

    pub(super) fn folder(&self) -> &[String] {
        &self.path[..self.path.len() - 1]
    }

    /// Whether the first part of its path is a folder.
    pub(super) fn is_in_folder(&self) -> bool {
        self.path.len() > 1 || matches!(self.content, Content::Folder)
    }

    /// The first part of its path, without the file's extension.
    pub(super) fn label(&self) -> &str {
        if self.is_in_folder() {
            &self.path[0]
        } else {
            split_ending(&self.path[0]).0
        }
    }

    /// Whether it lies in a folder such as `Debug`, where no program is looked for.
    pub(super) fn is_passed_over(&self) -> bool {
        self.path.iter().skip(1).any(|name| is_passed_over(name))
    }

    /// Copies at most `most` bytes, whatever size the item claims to have, and returns the count.
    pub(super) fn copy(&self, most: u64, to: &mut impl Write) -> Result<u64, Failure> {
        let mut copy = |from: &mut dyn Read| io::copy(&mut from.take(most), to);
        let copied = match &self.content {
            Content::Folder => Ok(0),
            Content::OnDisk(path) => File::open(path).and_then(|mut file| copy(&mut file)),
            Content::InZip(zip, index) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                let mut entry = zip.by_index(*index).map_err(unreadable_zip)?;
                copy(&mut entry)
            }
            Content::Printed(file, offset, length) => {
                let mut file: &File = file;
                let moved = file.seek(SeekFrom::Start(*offset));
                moved.and_then(|_| copy(&mut file.take(*length)))
            }
            Content::Refused(why) => return Err(why.clone()),
        };
        copied.map_err(unreadable)
    }
}

/// Groups the items by their top-level entry, sorted by its name.
pub(super) fn by_first_name(items: Vec<Item>) -> BTreeMap<String, Vec<Item>> {
    let groups = items
        .into_iter()
        .into_group_map_by(|item| item.path[0].clone());
    groups.into_iter().collect()
}

/// Everything in `folder` except the paths that are `skipped`.
pub(super) fn of_folder(folder: &Path, skipped: &[PathBuf]) -> Vec<Item> {
    let is_entered = |entry: &DirEntry| {
        let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let within = within.to_string_lossy();
        is_wanted(&within.split(MAIN_SEPARATOR).collect_vec())
            && !skipped.iter().any(|it| it == entry.path())
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let item = |entry: Result<DirEntry, walkdir::Error>| {
        let (path, content) = match entry {
            Ok(entry) if entry.file_type().is_dir() => (entry.into_path(), Content::Folder),
            Ok(entry) if entry.file_type().is_file() => {
                (entry.path().to_owned(), Content::OnDisk(entry.into_path()))
            }
            Ok(entry) => (entry.into_path(), link()),
            Err(error) => (
                error.path()?.to_owned(),
                Content::Refused(unreadable(error.into_io_error()?)),
            ),
        };
        let parts = path.strip_prefix(folder).ok()?.iter();
        let path: Vec<String> = parts.map(|part| safe_name(&name_as_text(part))).collect();
        (!path.is_empty()).then_some(Item { path, content })
    };
    entries
        .into_iter()
        .filter_entry(is_entered)
        .filter_map(item)
        .collect()
}

/// The entries of a zip, and the reason if some of them cannot be read.
pub(super) fn of_zip(file: File) -> Result<(Vec<Item>, Option<Failure>), Failure> {
    let zip = ZipArchive::new(BufReader::new(file)).map_err(unreadable_zip)?;
    let (entries, has_twins) = (zip.metadata(), zip.has_duplicate_names());
    let zip = Arc::new(Mutex::new(zip));
    let (mut items, mut is_locked) = (Vec::new(), false);
    for index in 0..entries.len() {
        let entry = entries.entry(index).map_err(unreadable_zip)?;
        let path = match entry.flags().as_u16() & UTF8_FLAG {
            0 => decode_path(entry.name_raw()),
            _ => String::from_utf8_lossy(entry.name_raw()).into_owned(),
        };
        let content = if path.ends_with(['/', '\\']) {
            Content::Folder
        } else if entry.is_symlink() {
            link()
        } else if entry.encrypted() {
            is_locked = true;
            Content::Refused(has_password())
        } else if ![Stored, Deflated].contains(&entry.compression()) {
            Content::Refused(unusual_method())
        } else {
            Content::InZip(zip.clone(), index)
        };
        items.extend(Item::in_archive(&path, content));
    }
    let twins = text!(
        "it has two files of the same name, and only one of them can be read",
        "其中有同名的文件，只能读出其中一个",
    );
    Ok((
        items,
        is_locked
            .then(has_password)
            .or(has_twins.then(|| twins.into())),
    ))
}

/// In a folder such as `Debug`, only the direct entries are listed, since a program may have been
/// saved there by mistake. The top-level folder may have any name.
fn is_wanted(path: &[&str]) -> bool {
    let mut outer_folders = path.iter().take(path.len().saturating_sub(2)).skip(1);
    !path.iter().any(|name| is_litter(name)) && !outer_folders.any(|name| is_passed_over(name))
}

/// A link could lead to another student's work, or to the answers.
pub(super) fn link() -> Content {
    let why = text!(
        "it is a link, and links are not followed",
        "这是链接而不是文件，未予读取"
    );
    Content::Refused(why.into())
}

pub(super) fn has_password() -> Failure {
    text!("the archive has a password", "压缩包设有密码").into()
}

pub(super) fn unreadable(error: io::Error) -> Failure {
    text!("it cannot be read: {error}", "无法读取：{error}").into()
}

fn unusual_method() -> Failure {
    Failure::from(text!(
        "the zip is compressed by an unusual method; unpack it and zip it again",
        "此 zip 文件使用了不常见的压缩算法，请解压后重新压缩",
    ))
}

fn unreadable_zip(error: ZipError) -> Failure {
    Failure::from(text!(
        "the zip is damaged, or was not uploaded completely ({error})",
        "压缩包已损坏，或没有上传完整",
    ))
}
