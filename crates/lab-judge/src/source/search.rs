//! Which files in a folder may be source code.

use std::ffi::OsStr;
use std::path::Path;

use lab_course::{ProblemFolder, Topics};
use walkdir::{DirEntry, WalkDir};

use super::Language;

/// What tools leave in a project.
const BUILD_FOLDERS: [&str; 10] = [
    "__macosx",
    "__pycache__",
    "build",
    "cmakefiles",
    "debug",
    "node_modules",
    "release",
    "target",
    "venv",
    "x64",
];

/// Whether a file or folder of this name is hidden, is for tests, or is a tool's.
pub fn is_passed_over(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("tests") || is_build_folder(name)
}

/// Whether a folder of this name holds only what a compiler or an editor has made.
pub fn is_build_folder(name: &str) -> bool {
    BUILD_FOLDERS.contains(&&*name.to_lowercase())
}

/// Whether this is the instructor's part of a problem, whose checker is no work of the student's.
pub fn is_handout(path: &Path) -> bool {
    let is_in_problems = path.parent().is_some_and(|it| it.ends_with(Topics::FOLDER));
    is_in_problems && path.join(ProblemFolder::SETTINGS).is_file()
}

/// The source files in `folder`, down to `depth`. A link is never followed: it could lead to
/// someone else's work.
pub(super) fn source_files(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| {
        // Students call many a project `test`, so only Maven's folder of that name is skipped.
        let is_skipped = is_passed_over(&entry.file_name().to_string_lossy())
            || entry.path().ends_with("src/test/java")
            || is_handout(entry.path());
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
pub fn name_as_text(name: &OsStr) -> String {
    match name.to_str() {
        Some(name) => name.to_owned(),
        None => lab_kit::decode(name.as_encoded_bytes()),
    }
}
