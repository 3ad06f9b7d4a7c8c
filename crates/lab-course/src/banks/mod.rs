//! Translates other judges' problems, in memory, into the layout of our own problem folders.
//!
//! A setting that would change marks and that cannot be followed here is refused, never ignored.

mod data_folder;
mod draft;
mod fps;
mod html;
mod hydro;
mod icpc;
mod latex;
mod refusal;
mod statement;
#[cfg(test)]
mod tests;
mod yaml;

use std::collections::BTreeMap;

use crate::{Contents, Failure};
use draft::Draft;

pub(crate) use fps::from_fps;

/// A problem in our layout.
#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub(crate) contents: Contents,
    /// For a path in `contents`, the path that the file has on disk, if that is different.
    pub(crate) origins: BTreeMap<String, String>,
}

/// Translates one problem's folder. A folder in our layout, or in none that we know, is unchanged.
pub(crate) fn translate(contents: Contents) -> Result<Translation, Failure> {
    let read = if has_folder(&contents, "cases") {
        None
    } else if icpc::is_package(&contents) {
        Some(icpc::read as fn(&mut Draft) -> Result<(), Failure>)
    } else if hydro::is_problem(&contents) {
        Some(hydro::read as _)
    } else if !data_folder::cases(&contents, "").is_empty() {
        Some(data_folder::read as _)
    } else {
        None
    };
    let Some(read) = read else {
        let origins = BTreeMap::new();
        return Ok(Translation { contents, origins });
    };
    let mut draft = Draft::new(&contents)?;
    read(&mut draft)?;
    Ok(draft.finish())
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

/// Whether `path` is a source file in one of our languages, and not a header.
fn is_program(path: &str) -> bool {
    crate::Language::of(path.as_ref()).is_some() && !is_header(path)
}

fn is_header(path: &str) -> bool {
    path.ends_with(".h") || path.ends_with(".hpp")
}
