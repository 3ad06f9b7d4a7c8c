//! A student's folder, as `start` makes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lab_course::{Failure, Lab};
use lab_kit::{Lang, text};

use crate::work::{self, Work};
use crate::{Entry, places, topics};

/// A folder that has a `lab.toml`.
pub(crate) struct StudentFolder {
    pub(crate) root: PathBuf,
    pub(crate) lab: Lab,
}

impl StudentFolder {
    /// The one that `path` is, or lies in.
    pub(crate) fn around(
        path: &Path,
        topics: &[Entry],
        lang: Lang,
    ) -> Result<Option<StudentFolder>, Failure> {
        let whole = path.canonicalize().unwrap_or_default();
        let Some(depth) = whole
            .ancestors()
            .position(|it| it.join(Lab::FILE).is_file())
        else {
            return Ok(None);
        };
        // As short as it can be, since every path that is shown starts with it.
        let mut root = path.to_owned();
        for _ in 0..depth {
            root = match root.file_name().and(root.parent()) {
                Some(parent) if parent.as_os_str().is_empty() => PathBuf::from("."),
                Some(parent) => parent.to_owned(),
                None => work::tidied(&root.join("..")).to_owned(),
            };
        }
        let file = root.join(Lab::FILE);
        let lab = Lab::load(work::tidied(&file), &topics::exercises(topics)?, lang)?;
        Ok(Some(StudentFolder { root, lab }))
    }

    /// The one that the user is in.
    pub(crate) fn here(topics: &[Entry], lang: Lang) -> Result<StudentFolder, Failure> {
        StudentFolder::around(Path::new("."), topics, lang)?.ok_or_else(|| {
            let program = places::program();
            Failure::from(text!(
                "this is no student's folder, as it has no lab.toml. Go into yours with cd, or make or mend one with `{program} start DIR`",
                "这里没有 lab.toml，不是学生的文件夹。请先用 cd 进入，或用“{program} start 文件夹名”新建；误删的 lab.toml 也会由它补上",
            ))
        })
    }

    /// Its programs, in the order of the lessons.
    pub(crate) fn work(&self, topics: &[Entry], lang: Lang) -> Result<Vec<Work>, Failure> {
        let mut all = work::at(&self.root, topics, topics, false, lang)?;
        all.sort_by_key(|work| work.exercise.lesson());
        Ok(all)
    }

    /// Where we keep backups and the like. It is hidden, and so never graded.
    pub(crate) fn own_files(&self) -> PathBuf {
        work::tidied(&self.root.join(".cardlab")).to_owned()
    }

    /// Among `all` its work, that for the topic called `name`.
    pub(crate) fn find<'a>(&self, all: &'a [Work], name: &str) -> Result<&'a Work, Failure> {
        all.iter()
            .find(|work| work.topic.name == name)
            .ok_or_else(|| self.lacks(name))
    }

    /// The failure for a topic that it does not have.
    pub(crate) fn lacks(&self, name: &str) -> Failure {
        let (program, root) = (places::program(), self.root.display());
        Failure::from(text!(
            "this folder does not have {name}; add it with `{program} start {root} {name}`",
            "本文件夹中没有 {name} 一题；可用“{program} start {root} {name}”添加",
        ))
    }
}

/// The work whose folder the user is in.
pub(crate) fn entered(all: &[Work]) -> Option<&Work> {
    let here = Path::new(".").canonicalize().ok()?;
    all.iter().find(|work| {
        let path = work.path.as_ref().and_then(|path| path.canonicalize().ok());
        path.is_some_and(|path| here.starts_with(path))
    })
}

/// Of these, the one that the student seems to be at: the last that was changed, or if none has
/// been, the first.
pub(crate) fn current<'a>(all: impl DoubleEndedIterator<Item = &'a Work>) -> Option<&'a Work> {
    all.rev().max_by_key(|work| {
        (
            work.trouble.is_some(),
            work.is_started().then(|| last_saved(work)),
        )
    })
}

fn last_saved(work: &Work) -> Option<SystemTime> {
    let source = work.source.as_ref()?;
    let saved = |(name, _)| {
        fs::metadata(source.path_of(name))
            .and_then(|facts| facts.modified())
            .ok()
    };
    source.texts().filter_map(saved).max()
}
