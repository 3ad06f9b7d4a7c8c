//! Finding the files that a C or C++ program uses, beyond those that it was given by.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Failure;

use super::gather::{MOST_FILES, read_as};
use super::linking::{Symbols, included};
use super::search::{name_as_text, source_files};
use super::{Language, SourceFile, code};
use crate::folder::entries;

/// The folders that a project usually puts on the compiler's search path.
const HEADER_FOLDERS: [&str; 7] = [
    "include",
    "includes",
    "inc",
    "header",
    "headers",
    "head",
    "头文件",
];

/// Adds each file that `files` include, and the file that implements it. The names start from
/// `folder`, and may lead one level above it.
pub(super) fn add_included(folder: &Path, files: &mut Vec<SourceFile>) -> Result<(), Failure> {
    let mut next = 0;
    while next < files.len() && files.len() <= MOST_FILES {
        let from = files[next].name.clone();
        for path in files[next].own_includes() {
            if included(files, next, &path).is_some() {
                continue;
            }
            let nearby = [code::beside(&from, &path), code::beside("", &path)];
            for name in nearby.into_iter().chain(on_search_path(folder, &path)) {
                let Some(file) = read_named(folder, &name)? else {
                    continue;
                };
                // A whole program outside the folder is someone else's, or the solution.
                if !(name.starts_with("../") && file.has_main()) {
                    files.push(file);
                    add_implementations(folder, &name, files)?;
                }
                break;
            }
        }
        next += 1;
    }
    Ok(())
}

/// The names that `path` would have in a folder of headers, or in a folder just inside one.
fn on_search_path(folder: &Path, path: &str) -> impl Iterator<Item = String> {
    let places = ["", "../"].into_iter().cartesian_product(HEADER_FOLDERS);
    places.flat_map(move |(up, name)| {
        let Some((found, name)) = resolve(folder, &format!("{up}{name}")) else {
            return Vec::new();
        };
        let inner = entries(&found).sorted().map(|it| name_of(&it));
        let inner = [String::new()].into_iter().chain(inner);
        inner
            .map(|it| code::beside("", &format!("{name}/{it}/{path}")))
            .collect()
    })
}

/// `list.h` stands for `list.c` too, beside it or beside the program.
fn add_implementations(
    folder: &Path,
    header: &str,
    files: &mut Vec<SourceFile>,
) -> Result<(), Failure> {
    let stem = code::stem(header);
    for (place, ending) in [header, ""]
        .into_iter()
        .cartesian_product(["c", "cpp", "cc", "cxx"])
    {
        let name = code::beside(place, &format!("{stem}.{ending}"));
        let is_namesake =
            |it: &SourceFile| code::is_same_name(code::file_name(&it.name), code::file_name(&name));
        if !files.iter().any(is_namesake) {
            // C has room for only one `main`, so a file with one is another program.
            files.extend(read_named(folder, &name)?.filter(|file| !file.has_main()));
        }
    }
    Ok(())
}

/// Adds the files in `folder` that define what `files` only declare, whatever they are called.
pub(super) fn add_definitions(folder: &Path, files: &mut Vec<SourceFile>) -> Result<(), Failure> {
    let paths = source_files(folder, 1).flatten().map(|it| it.into_path());
    let paths = paths.take(MOST_FILES).collect_vec();
    if paths.len() < 2 || !Symbols::of(&*files).lack_any() {
        return Ok(());
    }
    // A file that cannot be read may well have nothing to do with this program.
    let readable = paths.iter().filter_map(|path| {
        let language = Language::of(path).filter(|it| it.is_c_or_cpp())?;
        read_as(language, name_as_text(path.file_name()?), path).ok()
    });
    let helpers = readable.filter(|file| !file.is_header() && !file.has_main());
    let mut helpers = helpers.map(|it| (Symbols::of([&it]), it)).collect_vec();
    loop {
        let (known, count) = (Symbols::of(&*files), files.len());
        // Where two files would do, one that includes the program's own header is the one.
        let shares_header = |file: &SourceFile| {
            let mut paths = file.own_includes();
            paths.any(|path| included(files, 0, &path).is_some())
        };
        let needed = helpers.iter().positions(|(symbols, _)| known.need(symbols));
        let best = needed.max_set_by_key(|&at| shares_header(&helpers[at].1));
        files.extend(best.into_iter().rev().map(|at| helpers.remove(at).1));
        if files.len() == count {
            return Ok(());
        }
        add_included(folder, files)?;
    }
}

/// The C or C++ file that `name` leads to, if there is one.
fn read_named(folder: &Path, name: &str) -> Result<Option<SourceFile>, Failure> {
    let language = Language::of(Path::new(name)).filter(|it| it.is_c_or_cpp());
    let Some(language) = language.or(code::is_header(name).then_some(Language::C)) else {
        return Ok(None);
    };
    let found = resolve(folder, name).filter(|(path, _)| path.is_file());
    found
        .map(|(path, name)| read_as(language, name, &path))
        .transpose()
}

/// Where `name` leads in any letter case, and its real spelling. It never follows a link, and
/// never goes more than one level above `folder`.
fn resolve(folder: &Path, name: &str) -> Option<(PathBuf, String)> {
    let (mut path, mut parts) = (folder.to_owned(), Vec::new());
    for part in name.split('/') {
        if part == ".." && parts.is_empty() {
            path.push(part);
            parts.push(part.to_owned());
            continue;
        }
        let namesakes = entries(&path).filter(|it| code::is_same_name(&name_of(it), part));
        let found = namesakes.min_by_key(|it| name_of(it) != part);
        path = found.filter(|it| !it.is_symlink())?;
        parts.push(name_of(&path));
    }
    Some((path, parts.join("/")))
}

fn name_of(path: &Path) -> String {
    name_as_text(path.file_name().unwrap_or_default())
}
