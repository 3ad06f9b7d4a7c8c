//! The programs in a problem's folder: its solution, checker, generator and mistakes.

use itertools::Itertools;
use lab_kit::suite::Folder;
use lab_kit::text;

use crate::language::{is_header, is_program};
use crate::{Failure, Files, Language, TextFile};

/// The source of one program.
#[derive(Debug, Clone)]
pub struct ProgramFiles {
    /// The name of its file without the extension, or of its folder.
    pub name: String,
    /// The path of that file or folder, as messages show it.
    pub shown: String,
    /// By their paths in the problem's folder.
    pub files: Vec<TextFile>,
}

/// The wrong solutions.
pub(super) fn mistakes(folder: &Files) -> Result<Vec<ProgramFiles>, Failure> {
    let files = folder.file_names("mistakes");
    let names = files.iter().filter(|it| is_program(it));
    let names = names.map(|path| format!("mistakes/{}", program_name(path)));
    names
        .unique()
        .map(|name| find(folder, &name))
        .flatten_ok()
        .collect()
}

/// The source files in the folder `name`, or that are called `name` with an extension.
fn paths_of<'a>(folder: &'a Files, name: &str) -> Vec<&'a str> {
    let is_its = |path: &&str| {
        let (start, rest) = path.split_at_checked(name.len()).unwrap_or_default();
        let is_file = rest.rfind('.') == Some(0) && !rest.contains('/');
        // Java names a file for its class, such as `Solution.java`.
        start.eq_ignore_ascii_case(name) && (is_file || rest.starts_with('/'))
    };
    let paths = folder.all().keys().map(String::as_str);
    paths
        .filter(|path| is_source(path))
        .filter(is_its)
        .collect()
}

/// The program that is the file or the folder called `name`.
pub(super) fn find(folder: &Files, name: &str) -> Result<Option<ProgramFiles>, Failure> {
    let mut paths = paths_of(folder, name);
    paths.sort_by_key(|path| is_header(path));
    let place = |path: &&str| match path[name.len()..].starts_with('/') {
        true => path[..name.len()].to_owned(),
        false => (*path).to_owned(),
    };
    let places = paths.iter().filter(|it| !is_header(it)).map(place).unique();
    let place = places.at_most_one().map_err(|several| {
        let several = several.collect_vec().join(", ");
        folder.fault(
            name,
            text!(
                "there are several such programs ({several}); keep one",
                "这样的程序有多个（{several}），请只保留一个",
            ),
        )
    })?;
    let Some(place) = place else {
        return Ok(None);
    };
    Ok(Some(ProgramFiles {
        name: program_name(place.trim_start_matches("mistakes/")).to_owned(),
        shown: folder.shown(if paths.len() == 1 { paths[0] } else { &place }),
        files: with_headers(folder, &paths)?,
    }))
}

/// The files at `paths`, and the folder's headers that they include, such as `testlib.h`.
fn with_headers(folder: &Files, paths: &[&str]) -> Result<Vec<TextFile>, Failure> {
    let read = |path: &str| Ok::<_, Failure>(TextFile::new(path, folder.text(path)?.text));
    let mut files: Vec<TextFile> = paths.iter().copied().map(read).try_collect()?;
    let others = folder.all().keys().map(String::as_str);
    let mut headers = others
        .filter(|it| is_header(it) && !paths.contains(it))
        .collect_vec();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let includes = file.text.lines().filter(|line| line.contains("include"));
        let included = includes
            .flat_map(|line| line.split(['"', '<', '>', '/']))
            .collect_vec();
        let is_included =
            |path: &mut &str| included.contains(&path.trim_start_matches("mistakes/"));
        for path in headers.extract_if(.., is_included).collect_vec() {
            files.push(read(path)?);
        }
        next += 1;
    }
    Ok(files)
}

/// The first part of `path`, without an extension.
fn program_name(path: &str) -> &str {
    let parts = path.split_once('/').or(path.rsplit_once('.'));
    parts.map_or(path, |(name, _)| name)
}

fn is_source(path: &str) -> bool {
    Language::of(path.as_ref()).is_some()
}
