//! Restores a starter's files, and backs up the student's versions.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::{Itertools, iproduct};
use lab_course::disk::{self, cannot_write};
use lab_course::{Exercise, Failure, Language, TextFile, laid_out_like};
use lab_kit::{Lang, text};

use super::StudentFolder;
use crate::Installation;
use crate::paths::{from_here, whole_path};

/// A file that has been restored to the starter's version.
#[derive(Debug)]
pub struct Restored {
    /// The file.
    pub path: PathBuf,
    /// Where the student's version is kept, unless the file had been deleted.
    pub backup: Option<PathBuf>,
}

/// Restores the files of the exercise that `target` names, or else those at that path. Files that
/// are unchanged are not listed.
pub fn reset(
    cardlab: &Installation,
    folder: &StudentFolder,
    target: &Path,
    lang: Lang,
) -> Result<Vec<Restored>, Failure> {
    let exercises = cardlab.exercises();
    let mut files = starter_files(cardlab, folder, lang)?;
    match exercises
        .iter()
        .find(|it| it.is_called(&target.to_string_lossy()))
    {
        Some(exercise) => {
            let homes = Language::ALL.map(|language| exercise.starter_folder(language));
            files.retain(|file| {
                homes
                    .iter()
                    .any(|home| Path::new(&file.path).starts_with(home))
            });
            if files.is_empty() {
                return Err(folder.lacks(exercise.name()));
            }
        }
        None => {
            let mut wanted = whole_path(target);
            // The folder may come from an older release, whose library files do not fit ours.
            // Restoring only one of them could leave a library that does not compile.
            let libraries = whole_path(&folder.root.join("lib"));
            let is_wanted =
                |file: &TextFile| whole_path(&folder.root.join(&file.path)).starts_with(&wanted);
            if wanted.starts_with(&libraries) && files.iter().any(is_wanted) {
                wanted = libraries;
            }
            files.retain(|file| whole_path(&folder.root.join(&file.path)).starts_with(&wanted));
            // Refuse to reset the whole folder, since a typing mistake would undo too much work.
            if files.is_empty() || whole_path(&folder.root).starts_with(&wanted) {
                let target = target.display();
                return Err(Failure::from(text!(
                    "{target} is neither an exercise nor a file of a starter; give the path from this folder",
                    "{target} 既不是题名，也不是代码框架中的文件；请写出从当前文件夹算起的路径",
                )));
            }
        }
    }
    let restored = files.iter().map(|file| restore(folder, file));
    restored.flatten_ok().collect()
}

/// The files of the starters that the folder has, by their paths in it.
fn starter_files(
    cardlab: &Installation,
    folder: &StudentFolder,
    lang: Lang,
) -> Result<Vec<TextFile>, Failure> {
    let mut all = Vec::new();
    for (exercise, language) in iproduct!(&cardlab.exercises(), Language::ALL) {
        let home = exercise.starter_folder(language);
        if language_in(&folder.root.join(&home), folder.lab.language) == Some(language) {
            let starter = as_given(&folder.root.join(&home), exercise, language, lang)?;
            for TextFile { path, text } in starter {
                all.push(TextFile {
                    path: format!("{home}/{path}"),
                    text,
                });
            }
        }
    }
    if folder.root.join("lib").is_dir() {
        all.extend(lab_course::rust_workspace(cardlab.workspace)?);
    }
    Ok(all)
}

/// The English or the Chinese starter, whichever has more unchanged files in `home`. A tie goes to
/// `lang`.
fn as_given(
    home: &Path,
    exercise: &Exercise,
    language: Language,
    lang: Lang,
) -> Result<Vec<TextFile>, Failure> {
    let untouched = |files: &[TextFile]| {
        let own = |file: &TextFile| fs::read_to_string(home.join(&file.path));
        let same = files
            .iter()
            .filter(|it| own(it).is_ok_and(|own| own == it.text));
        same.count()
    };
    let starter = |lang| {
        exercise
            .starter(language, lang)
            .map(|it| laid_out_like(home, it))
    };
    let mut best = starter(lang)?;
    for other in Lang::ALL {
        let files = starter(other)?;
        if untouched(&files) > untouched(&best) {
            best = files;
        }
    }
    Ok(best)
}

/// The language of the starter in `home`. If its program has been deleted, returns `usual`.
fn language_in(home: &Path, usual: Language) -> Option<Language> {
    let entries = fs::read_dir(home).ok()?.flatten().map(|entry| entry.path());
    if home
        .parent()
        .is_some_and(|parent| parent.ends_with("crates"))
    {
        return Some(Language::Rust);
    }
    let programs = entries.filter(|path| {
        path.extension()
            .is_some_and(|ending| ending != "h" && ending != "hpp")
    });
    Some(
        programs
            .sorted()
            .find_map(|path| Language::of(&path))
            .unwrap_or(usual),
    )
}

/// Returns `None` if the file already matches the starter.
fn restore(folder: &StudentFolder, file: &TextFile) -> Result<Option<Restored>, Failure> {
    let path = folder.root.join(&file.path);
    let mut backup = None;
    if path.exists() {
        let own = fs::read(&path).map_err(|error| disk::cannot_read(&path, error))?;
        if own == file.text.as_bytes() {
            return Ok(None);
        }
        backup = Some(from_here(&folder.back_up(Path::new(&file.path), &own)?));
    }
    fs::create_dir_all(path.parent().unwrap_or(&path))
        .and_then(|()| Ok(disk::draft(&path, file.text.as_bytes())?.persist(&path)?))
        .map_err(|error| cannot_write(&path, error))?;
    let path = from_here(&path);
    Ok(Some(Restored { path, backup }))
}
