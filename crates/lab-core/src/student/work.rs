//! Matches a student's programs to topics.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Lab};
use lab_judge::{Exam, FailedHole, Found, Problem, Source, find_programs, is_named_for};
use lab_kit::text;

use crate::Installation;
use crate::paths::{folder_of, tidied};

/// An editor may empty a file before it writes it.
const TIME_TO_FINISH_SAVING: Duration = Duration::from_millis(15);

/// A topic, and the student's program for it.
#[derive(Debug)]
pub struct TopicWork {
    /// The topic.
    pub problem: Problem,
    /// The program, if there is one and it can be loaded.
    pub source: Option<Source>,
    /// Where the program is, even if it cannot be loaded.
    pub(crate) path: Option<PathBuf>,
    /// Why the program cannot be loaded. In a student's folder, the other topics are still graded.
    pub(crate) trouble: Option<Failure>,
    /// This field and the next are computed when they are first needed.
    pub(super) exam: OnceLock<Result<Exam, Failure>>,
    pub(super) failed_hole: OnceLock<Option<FailedHole>>,
}

/// The programs at some path.
#[derive(Debug)]
pub struct FoundWork {
    /// At least one of these has a program.
    pub all: Vec<TopicWork>,
    /// The programs that will not be graded, because their names match no topic. The student should
    /// be told, or they may hand them in under the same names.
    pub unnamed: Vec<PathBuf>,
}

impl TopicWork {
    /// The topic's name.
    pub fn name(&self) -> &str {
        self.problem.name()
    }

    /// The topic's files.
    pub fn exercise(&self) -> &Exercise {
        &self.problem.exercise
    }

    /// The folder that contains the program and its notes.
    pub(crate) fn home(&self) -> Option<&Path> {
        self.path.as_deref().map(folder_of)
    }

    /// Whether there is a program that differs from the starter.
    pub(crate) fn is_started(&self) -> bool {
        (self.source.as_ref()).is_some_and(|source| !source.is_starter_of(self.exercise()))
    }

    /// Replaces the program with the version that has just been read.
    pub fn set_source(&mut self, loaded: Result<Source, Failure>) {
        (self.trouble, self.source) = (loaded.as_ref().err().cloned(), loaded.ok());
        self.forget_tests();
    }

    /// Makes the holes' tests run again, which is necessary after an interruption.
    pub fn forget_tests(&mut self) {
        self.failed_hole.take();
    }

    /// Reads the program again. Returns the new source or the read error, or `None` if nothing
    /// changed.
    pub fn saved_anew(&self) -> Option<Result<Source, Failure>> {
        let path = self.path.as_ref()?;
        let known = state(self.source.as_ref().ok_or(self.trouble.as_ref()));
        let read = || {
            let loaded = Source::load(path);
            (state(loaded.as_ref().map_err(Some)), loaded)
        };
        let mut latest = Some(read()).filter(|(state, _)| *state != known)?;
        loop {
            thread::sleep(TIME_TO_FINISH_SAVING);
            let again = read();
            if again.0 == latest.0 {
                return Some(again.1);
            }
            latest = again;
        }
    }
}

fn state(loaded: Result<&Source, Option<&Failure>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    loaded
        .map_err(|why| why.map(|why| &why.text().en))
        .hash(&mut hasher);
    hasher.finish()
}

/// Finds the work at `path` for the `named` topics. If `named` is empty, finds the work for every
/// topic that has a program there.
pub fn find_work(
    cardlab: &Installation,
    path: &Path,
    named: &[&str],
) -> Result<FoundWork, Failure> {
    if !path.exists() {
        let shown = path.display();
        return Err(text!("{shown} does not exist", "{shown} 不存在").into());
    }
    let (exercises, mut programs) = (cardlab.exercises(), Vec::new());
    if path.is_dir() {
        programs = find_programs(&exercises, path);
    }
    let is_students_folder = path.join(Lab::FILE).is_file();
    let problems = cardlab.chosen(named.iter().copied());
    let mut all = Vec::new();
    for problem in &problems {
        let mut found = program(path, &programs, &problem.exercise, &exercises).transpose();
        if problems.len() == 1 && !is_students_folder {
            found = found.or(Some(Ok(path.to_owned())));
        }
        let mut work = TopicWork {
            problem: problem.clone(),
            source: None,
            path: found.clone().and_then(Result::ok),
            trouble: None,
            exam: OnceLock::new(),
            failed_hole: OnceLock::new(),
        };
        match found.map(|path| Source::load(&path?)) {
            Some(Err(why)) if !is_students_folder => return Err(why),
            Some(loaded) => work.set_source(loaded),
            None if named.is_empty() => continue,
            None => {}
        }
        all.push(work);
    }
    if all
        .iter()
        .any(|it| it.source.is_some() || it.trouble.is_some())
    {
        let unnamed = unnamed(&programs, &all);
        return Ok(FoundWork { all, unnamed });
    }

    let (shown, program) = (path.display(), cardlab.command);
    if is_students_folder {
        let names = named.iter().map(|name| format!(" {name}")).join("");
        return Err(Failure::from(text!(
            "{shown} has no such exercise; add it with `{program} start {shown}{names}`",
            "{shown} 中没有要评测的题目；可用“{program} start {shown}{names}”添加",
        )));
    }
    let names = problems.iter().map(Problem::name).join(" ");
    Err(Failure::from(text!(
        "no name in {shown} says which exercise it is; add --topic with one of: {names}",
        "无法根据名称判断 {shown} 是哪道题；请用 --topic 指定下列之一：{names}",
    )))
}

/// The file or folder at `path`, or among those `found` in it, that is named for the exercise.
fn program(
    path: &Path,
    found: &[Found],
    exercise: &Exercise,
    all: &[Exercise],
) -> Result<Option<PathBuf>, Failure> {
    // The folder name of `.` appears only in its absolute path.
    let whole = path.canonicalize().unwrap_or_default();
    // A student's folder holds all their topics, whatever it is called.
    let is_named =
        |path: &Path| is_named_for(exercise, all, path) && !path.join(Lab::FILE).is_file();
    // A file such as `main.c` takes the name of its folder.
    let has_own_name = all.iter().any(|it| is_named_for(it, all, path));
    let folder = whole.parent().filter(|_| path.is_file() && !has_own_name);
    if [path, &whole].into_iter().chain(folder).any(is_named) {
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

fn unnamed(found: &[Found], all: &[TopicWork]) -> Vec<PathBuf> {
    let graded = all.iter().filter_map(|work| work.source.as_ref());
    let is_graded = |file: &Path| {
        let mut places = graded.clone().map(|source| &source.path);
        places.any(|place| file.starts_with(place) || tidied(file).starts_with(place))
    };
    let unnamed = found.iter().filter(|it| it.topic.is_none());
    let files = unnamed.flat_map(|it| &it.starts);
    let left_out = files.filter(|file| !is_graded(file));
    left_out.map(|file| tidied(file).to_owned()).collect()
}
