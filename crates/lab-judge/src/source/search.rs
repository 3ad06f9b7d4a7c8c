//! Finding a student's files in a folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Exercise;
use lab_kit::Lang;
use walkdir::{DirEntry, WalkDir};

use super::{Language, Source};

/// What tools leave in a project, and tests.
const SKIPPED_FOLDERS: [&str; 11] = [
    "__macosx",
    "__pycache__",
    "build",
    "cmakefiles",
    "debug",
    "node_modules",
    "release",
    "target",
    "tests",
    "venv",
    "x64",
];

/// Whether the name of the file or folder holds the exercise's name, in any case and with any
/// separator or none, or its Chinese title.
pub fn is_named_for(exercise: &Exercise, path: &Path) -> bool {
    let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let name = plain(&name_as_text(path.file_name().unwrap_or_default()));
    [exercise.name(), exercise.title(Lang::Zh)]
        .iter()
        .any(|known| name.contains(&plain(known)))
}

/// The programs in `folder` that are named for the exercise: folders with source in them, and
/// the files that programs start in. What lies inside one that is found is not listed again.
pub fn named_entries(exercise: &Exercise, folder: &Path) -> Vec<PathBuf> {
    let named = |file: DirEntry| {
        let inside = file.path().ancestors().take(file.depth());
        let outermost = inside.filter(|path| is_named_for(exercise, path)).last()?;
        if outermost == file.path() {
            return start_of_program(outermost);
        }
        Some(outermost.to_owned())
    };
    let found = source_files(folder, usize::MAX).flatten().filter_map(named);
    let tidied = found.map(|path| path.strip_prefix(".").unwrap_or(&path).to_owned());
    tidied.unique().collect()
}

/// The file in which the program that `file` belongs to starts: `ring.c` may only serve a
/// `main.c`. If none is found it is `file` itself, so that a compiler comes to say why.
fn start_of_program(file: &Path) -> Option<PathBuf> {
    let Ok(own) = Source::load(file) else {
        return Some(file.to_owned());
    };
    let part = own.entry();
    if part.has_main() {
        return Some(file.to_owned());
    }
    let uses_part = |sibling: &PathBuf| {
        Source::load(sibling).is_ok_and(|source| {
            source.entry().has_main() && source.files.iter().any(|used| used.name == part.name)
        })
    };
    let siblings = source_files(file.parent()?, 1).flatten();
    let user = siblings.map(DirEntry::into_path).find(uses_part);
    user.or((!part.is_header()).then(|| file.to_owned()))
}

/// The source files in `folder`, down to `depth`. A link is never followed: it could lead to
/// someone else's work.
pub(super) fn source_files(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // Students call many a project `test`, so only Maven's folder of that name is skipped.
        let is_skipped = name.starts_with('.')
            || SKIPPED_FOLDERS.contains(&&*name)
            || entry.path().ends_with("src/test/java");
        entry.depth() == 0 || !is_skipped
    };
    let is_source =
        |entry: &DirEntry| entry.file_type().is_file() && Language::of(entry.path()).is_some();
    WalkDir::new(folder)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .filter(move |entry| entry.as_ref().map_or(true, is_source))
}

/// A zip from Windows that is unpacked elsewhere leaves names in GBK. A name in UTF-8 is left
/// alone: decoding would drop a byte-order mark, and could so make `..` of it.
pub(super) fn name_as_text(name: &std::ffi::OsStr) -> String {
    match name.to_str() {
        Some(name) => name.to_owned(),
        None => lab_kit::decode(name.as_encoded_bytes()),
    }
}
