//! Which program is meant for which topic.

use std::path::{self, Component, Path, PathBuf};
use std::sync::OnceLock;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Lab};
use lab_judge::{Exam, FailedHole, Found, Source, find_programs, is_named_for};
use lab_kit::{Lang, cli, text};

use crate::Entry;

/// A topic, and the student's program for it.
pub(crate) struct Work {
    pub(crate) topic: Entry,
    pub(crate) exercise: Exercise,
    pub(crate) source: Option<Source>,
    /// Where the program is, even if it cannot be loaded.
    pub(crate) path: Option<PathBuf>,
    /// Why it cannot be. In a student's folder that must not stop the other topics.
    pub(crate) trouble: Option<Failure>,
    /// These two are set when they are first needed.
    pub(crate) exam: OnceLock<Result<Exam, Failure>>,
    pub(crate) failed_hole: OnceLock<Option<FailedHole>>,
}

impl Work {
    /// Takes the program as it has just been read.
    pub(crate) fn set_source(&mut self, loaded: Result<Source, Failure>) {
        (self.trouble, self.source) = (loaded.as_ref().err().cloned(), loaded.ok());
        self.failed_hole.take();
    }

    /// Whether there is a program that is more than the starter.
    pub(crate) fn is_started(&self) -> bool {
        (self.source.as_ref()).is_some_and(|source| !source.is_starter_of(&self.exercise))
    }
}

/// The work at `path`. Unless the `topics` were asked for by name, those without a program are
/// left out.
pub(crate) fn at(
    path: &Path,
    known: &[Entry],
    topics: &[Entry],
    were_named: bool,
    lang: Lang,
) -> Result<Vec<Work>, Failure> {
    let shown = path.display();
    if !path.exists() {
        return Err(text!("{shown} does not exist", "{shown} 不存在").into());
    }
    let mut programs = Vec::new();
    if path.is_dir() {
        programs = find_programs(&crate::topics::exercises(known)?, path);
    }
    let is_students_folder = path.join(Lab::FILE).is_file();
    let mut all = Vec::new();
    for &topic in topics {
        let exercise = topic.exercise()?;
        let mut found = program(path, &programs, &exercise).transpose();
        if topics.len() == 1 && !is_students_folder {
            found = found.or(Some(Ok(path.to_owned())));
        }
        let mut work = Work {
            topic,
            exercise,
            source: None,
            path: found.clone().and_then(Result::ok),
            trouble: None,
            exam: OnceLock::new(),
            failed_hole: OnceLock::new(),
        };
        match found.map(|path| Source::load(&path?)) {
            Some(Err(why)) if !is_students_folder => return Err(why),
            Some(loaded) => work.set_source(loaded),
            None if !were_named => continue,
            None => {}
        }
        all.push(work);
    }
    if all
        .iter()
        .all(|work| work.source.is_none() && work.trouble.is_none())
    {
        if is_students_folder {
            let (program, names) = (
                crate::places::program(),
                topics
                    .iter()
                    .filter(|_| were_named)
                    .map(|it| format!(" {}", it.name))
                    .join(""),
            );
            return Err(Failure::from(text!(
                "{shown} has no such exercise; add it with `{program} start {shown}{names}`",
                "{shown} 中没有要评测的题目；可用“{program} start {shown}{names}”添加",
            )));
        }
        let names = topics.iter().map(|topic| topic.name).join(" ");
        return Err(text!(
            "no name in {shown} says which exercise it is; add --topic with one of: {names}",
            "无法根据名称判断 {shown} 是哪道题；请用 --topic 指定下列之一：{names}",
        )
        .into());
    }
    mention_unnamed(&programs, &all, lang);
    Ok(all)
}

/// The file or folder at `path`, or among those `found` in it, that is named for the exercise.
fn program(path: &Path, found: &[Found], exercise: &Exercise) -> Result<Option<PathBuf>, Failure> {
    // The name of `.` shows only in its whole path.
    let whole = path.canonicalize().unwrap_or_default();
    // A student's folder holds all their topics, whatever it is called.
    let is_named = is_named_for(exercise, path) || is_named_for(exercise, &whole);
    if is_named && !path.join(Lab::FILE).is_file() {
        return Ok(Some(path.to_owned()));
    }
    let name = exercise.name();
    let named = found.iter().filter(|it| it.topic.as_deref() == Some(name));
    let named = named.map(|it| tidied(&it.path).to_owned());
    named.at_most_one().map_err(|several| {
        let names = several.map(|path| path.display().to_string()).join(", ");
        Failure::from(text!(
            "several programs are named for {name} ({names}); name the one to check, or keep only one",
            "{name} 一题有多个程序（{names}），请指明要评测哪一个，或把多余的移走",
        ))
    })
}

/// A program that is passed over in silence might be handed in under the same name.
fn mention_unnamed(found: &[Found], all: &[Work], lang: Lang) {
    let graded = all.iter().filter_map(|work| work.source.as_ref());
    let is_graded = |file: &Path| {
        let mut places = graded.clone().map(|source| &source.path);
        places.any(|place| file.starts_with(place) || tidied(file).starts_with(place))
    };
    let unnamed = found.iter().filter(|it| it.topic.is_none());
    for file in unnamed
        .flat_map(|it| &it.starts)
        .filter(|file| !is_graded(file))
    {
        let file = crate::plain(&tidied(file).to_string_lossy());
        let note = text!(
            "{file} is not checked, because its name says no exercise.",
            "{file} 的名称中没有题名，未予评测。",
        );
        cli::say(note.get(lang));
    }
}

/// Without a `./` in front.
pub(crate) fn tidied(path: &Path) -> &Path {
    let rest = path.strip_prefix(".").ok();
    rest.filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
}

/// A path for the user to read: from the working folder down, if it lies below that.
pub(crate) fn from_here(path: &Path) -> String {
    let [whole, here] = [path, Path::new(".")].map(whole_path);
    let shortest = whole.strip_prefix(here).unwrap_or(path);
    crate::plain(&tidied(shortest).to_string_lossy())
}

/// Without `..` in it. The file need not exist.
pub(crate) fn whole_path(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
    }
    whole
}

/// Whether both exist, and are one file or folder.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
