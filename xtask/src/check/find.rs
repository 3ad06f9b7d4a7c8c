//! Which program is meant for which topic.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Exercise;
use lab_judge::{Source, is_named_for, named_entries};
use lab_kit::cli::Failure;
use lab_kit::text;

use crate::Entry;

/// A topic, and the student's program for it.
pub(super) struct Work {
    pub(super) topic: Entry,
    pub(super) exercise: Exercise,
    pub(super) source: Option<Source>,
}

/// The work at `path`. Unless the `topics` were asked for by name, those without a program are
/// left out.
pub(super) fn work(path: &Path, topics: &[Entry], were_named: bool) -> Result<Vec<Work>, Failure> {
    let shown = path.display();
    if !path.exists() {
        return Err(text!("{shown} does not exist", "{shown} 不存在").into());
    }
    let mut all = Vec::new();
    for &topic in topics {
        let exercise = topic.exercise()?;
        let mut found = program(path, &exercise)?;
        if topics.len() == 1 {
            found = found.or(Some(path.to_owned()));
        }
        if found.is_some() || were_named {
            let source = found.as_deref().map(Source::load).transpose()?;
            all.push(Work {
                topic,
                exercise,
                source,
            });
        }
    }
    if all.iter().all(|work| work.source.is_none()) {
        let names = topics.iter().map(|topic| topic.name).join(" ");
        return Err(text!(
            "no name in {shown} says which exercise it is; add --topic with one of: {names}",
            "无法根据名称判断 {shown} 是哪道题；请用 --topic 指定下列之一：{names}",
        )
        .into());
    }
    Ok(all)
}

/// The file or folder at `path`, or in it, that is named for the exercise.
fn program(path: &Path, exercise: &Exercise) -> Result<Option<PathBuf>, Failure> {
    // The name of `.` shows only in its whole path.
    let whole = path.canonicalize().unwrap_or_default();
    if is_named_for(exercise, path) || is_named_for(exercise, &whole) {
        return Ok(Some(path.to_owned()));
    }
    if !path.is_dir() {
        return Ok(None);
    }
    let entries = named_entries(exercise, path);
    entries
        .iter()
        .at_most_one()
        .map(|entry| entry.cloned())
        .map_err(|several| {
            let (name, names) = (
                exercise.name(),
                several.map(|entry| entry.display()).join(", "),
            );
            Failure::from(text!(
                "several programs are named for {name} ({names}); name the one to check",
                "{name} 一题有多个程序（{names}），请指明要评测哪一个",
            ))
        })
}
