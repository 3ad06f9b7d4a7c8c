//! Leaving out the copies and old versions that lie among a C or C++ program's files.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;
use walkdir::WalkDir;

use super::linking::{Symbols, included_files};
use super::{SourceFile, code};
use crate::regex;

/// The endings of the project files of Visual C++, Dev-C++, Code::Blocks and CMake.
const PROJECT_FILES: [&str; 6] = [
    ".vcxproj",
    ".vcproj",
    ".dsp",
    ".dev",
    ".cbp",
    "cmakelists.txt",
];
const LARGEST_PROJECT_FILE_BYTES: u64 = 1 << 20;

/// Whether the file or one of its folders is named as Windows, macOS or a person names a backup.
/// A number, as in `list (1).c` or `list2.c`, may just as well mark the newer version.
pub(super) fn is_named_as_backup(name: &str) -> bool {
    regex!(r"副本|复件|複製|拷贝|备份|旧|(?:^|[^a-z])(?:copy|old|bak|backup)(?:[^a-z]|$)")
        .is_match(&name.to_lowercase())
}

/// Whether `copy` lies beside `original`, is named after it, and has the same code.
pub(super) fn is_spare_copy(copy: &SourceFile, original: &SourceFile) -> bool {
    code::beside(&copy.name, "") == code::beside(&original.name, "")
        && copy.stem() != original.stem()
        && copy.stem().contains(original.stem())
        && copy.fingerprint() == original.fingerprint()
}

/// Of files that are versions of one another, keeps the one that is meant, and returns the names
/// of the others. It fails if nothing shows which is meant.
pub(super) fn remove_old_versions(
    folder: &Path,
    files: &mut Vec<SourceFile>,
) -> Result<Vec<String>, Failure> {
    let helpers = (1..files.len()).filter(|&at| !files[at].is_header());
    let helpers = helpers.collect_vec();
    if helpers.len() < 2 {
        return Ok(Vec::new());
    }
    let helpers = helpers
        .into_iter()
        .map(|at| (at, Symbols::of([&files[at]])));
    let helpers = helpers.collect_vec();
    let pairs = helpers.iter().array_combinations();
    let mut rivals = pairs
        .filter(|[(a, its), (b, others)]| are_versions(files, [*a, *b], [its, others]))
        .map(|[(a, _), (b, _)]| [*a, *b])
        .collect_vec();
    if rivals.is_empty() {
        return Ok(Vec::new());
    }

    let (included, projects) = (included_files(files), project_files(folder));
    // The strongest evidence comes first.
    let standing = |at: usize| {
        let name = &files[at].name;
        let is_listed = lists(&projects, code::file_name(name));
        (included.contains(&at), is_listed, !is_named_as_backup(name))
    };
    let loser = |&[a, b]: &[usize; 2]| {
        let is_same = files[a].fingerprint() == files[b].fingerprint();
        let loser = [b, a].into_iter().min_by_key(|&at| standing(at));
        loser.filter(|_| is_same || standing(a) != standing(b))
    };
    // Two files that are both included may be alternatives under an `#if`.
    rivals.retain(|pair| !pair.iter().all(|at| included.contains(at)));
    let strays = rivals
        .iter()
        .filter_map(loser)
        .sorted()
        .dedup()
        .collect_vec();
    rivals.retain(|pair| !pair.iter().any(|at| strays.contains(at)));
    if let Some(pair) = rivals.first() {
        let [one, other] = pair.map(|at| &files[at].name);
        return Err(text!(
            "{one} and {other} define the same functions, and nothing shows which is meant; keep only one",
            "{one} 和 {other} 定义了相同的函数，无法确定以哪个为准，请把多余的移走",
        )
        .into());
    }
    let names = strays.into_iter().rev().map(|at| files.remove(at).name);
    Ok(names.sorted().collect())
}

/// Whether two files define largely the same functions, of which some other file names one. Two
/// files that merely share a helper are an error for the linker to report.
fn are_versions(files: &[SourceFile], pair: [usize; 2], [a, b]: [&Symbols; 2]) -> bool {
    let shared = a.exclusive.intersection(&b.exclusive).collect_vec();
    if shared.is_empty() || 2 * shared.len() < a.exclusive.len().min(b.exclusive.len()) {
        return false;
    }
    let mut others = (0..files.len()).filter(|at| !pair.contains(at));
    others.any(|at| (shared.iter()).any(|((_, name), _)| files[at].mentions(name)))
}

/// The text of all the project files in `folder`, in lower case.
fn project_files(folder: &Path) -> String {
    let entries = WalkDir::new(folder).max_depth(3).into_iter().flatten();
    let projects = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        PROJECT_FILES.iter().any(|ending| name.ends_with(ending))
            && entry.file_type().is_file()
            && entry
                .metadata()
                .is_ok_and(|it| it.len() <= LARGEST_PROJECT_FILE_BYTES)
    });
    // One that cannot be read is just no evidence.
    let contents = projects.filter_map(|entry| fs::read(entry.path()).ok());
    let mut texts = contents.map(|bytes| lab_kit::decode(&bytes).to_lowercase());
    texts.join("\n")
}

fn lists(projects: &str, file_name: &str) -> bool {
    code::has_word(projects, &file_name.to_lowercase())
}
