//! Finds the problems in a download, which may wrap them in folders and may hold many.

use std::collections::BTreeMap;

use super::{Contents, fps_items, is_one_problem};

/// How many folders deep problems are looked for.
const DEEPEST: usize = 4;

/// A problem's folder or an FPS file, inside a download.
#[derive(Debug)]
pub(crate) struct Found {
    /// Its path in the download. It is empty or starts with `/`.
    pub(crate) path: String,
    /// The parts of that path that tell it from the others.
    pub(crate) labels: Vec<String>,
    pub(crate) content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    Folder(Contents),
    Fps(Vec<u8>),
}

impl Found {
    /// The whole of a download.
    pub(crate) fn whole(content: Content) -> Found {
        Found {
            path: String::new(),
            labels: Vec::new(),
            content,
        }
    }
}

/// Every problem in `contents`. If there is none, `contents` is taken as one unfinished problem.
pub(crate) fn split(contents: Contents) -> Vec<Found> {
    // The subfolders beside a solution are parts of its problem.
    let has_solution = contents.keys().any(|path| path.starts_with("solution."));
    if !has_solution && !is_one_problem(&contents) {
        let found = search(contents.clone(), DEEPEST);
        if !found.is_empty() {
            return found;
        }
    }
    vec![Found::whole(Content::Folder(contents))]
}

fn search(contents: Contents, depth: usize) -> Vec<Found> {
    if is_one_problem(&contents) {
        return vec![Found::whole(Content::Folder(contents))];
    }
    let mut folders: BTreeMap<String, Contents> = BTreeMap::new();
    let mut entries = Vec::new();
    for (path, bytes) in contents {
        if let Some((folder, inside)) = path.split_once('/') {
            let folder = folders.entry(folder.to_owned()).or_default();
            folder.insert(inside.to_owned(), bytes);
        } else if let Some((stem, ending)) = path.rsplit_once('.')
            && ending.eq_ignore_ascii_case("xml")
            && fps_items::has_root(&bytes)
        {
            let found = vec![Found::whole(Content::Fps(bytes))];
            entries.push((path.clone(), stem.to_owned(), found));
        }
    }
    for (name, folder) in folders.into_iter().filter(|_| depth > 0) {
        entries.push((name.clone(), name, search(folder, depth - 1)));
    }
    entries.retain(|(_, _, found)| !found.is_empty());

    let are_several = entries.len() > 1;
    let mut all = Vec::new();
    for (name, label, found) in entries {
        for mut one in found {
            one.path = format!("/{name}{}", one.path);
            if are_several {
                one.labels.insert(0, label.clone());
            }
            all.push(one);
        }
    }
    all
}
