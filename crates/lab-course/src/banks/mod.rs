//! Translates other judges' problems, in memory, into the layout of our own problem folders.
//!
//! A setting that would change marks and that cannot be followed here is refused, never ignored.

mod data_folder;
mod draft;
mod fps;
mod fps_items;
mod html;
mod hydro;
mod icpc;
mod latex;
mod refusal;
mod split;
mod statement;
#[cfg(test)]
mod tests;
mod yaml;

use std::collections::BTreeMap;

use crate::language::{is_header, is_program};
use crate::{Contents, Failure, ProblemFolder};
use draft::Draft;

pub(crate) use fps::from_fps;
pub(crate) use split::{Content, Found, split};

/// The header that most checkers include, and that banks leave out.
pub(crate) const TESTLIB: &str = "testlib.h";

/// A problem in our layout.
#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub(crate) contents: Contents,
    /// For a path in `contents`, the path that the file has on disk, if that is different.
    pub(crate) origins: BTreeMap<String, String>,
}

/// Translates one problem's folder. A folder in our layout, or in none that we know, is unchanged.
/// `testlib` is for a checker that lacks that header.
pub(crate) fn translate(
    contents: Contents,
    testlib: Option<&[u8]>,
) -> Result<Translation, Failure> {
    let Some(read) = reader_of(&contents) else {
        let origins = BTreeMap::new();
        return Ok(Translation { contents, origins });
    };
    let mut draft = Draft::new(&contents, testlib)?;
    read(&mut draft)?;
    Ok(draft.finish())
}

type Reader = fn(&mut Draft) -> Result<(), Failure>;

fn reader_of(contents: &Contents) -> Option<Reader> {
    if has_folder(contents, "cases") {
        None
    } else if icpc::is_package(contents) {
        Some(icpc::read)
    } else if hydro::is_problem(contents) {
        Some(hydro::read)
    } else if !data_folder::cases(contents, "").is_empty() {
        Some(data_folder::read)
    } else {
        None
    }
}

fn is_one_problem(contents: &Contents) -> bool {
    let is_ours = has_folder(contents, "cases") || contents.contains_key(ProblemFolder::SETTINGS);
    is_ours || reader_of(contents).is_some()
}

/// The paths of the files in `folder` and its subfolders.
fn paths_in<'a>(contents: &'a Contents, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let start = format!("{folder}/");
    let from_start = contents.range(start.clone()..).map(|(path, _)| &**path);
    from_start.take_while(move |path| path.starts_with(&start))
}

fn has_folder(contents: &Contents, folder: &str) -> bool {
    paths_in(contents, folder).next().is_some()
}

/// The last part of `path`.
fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
