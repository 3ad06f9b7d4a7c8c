//! Where a student is, and the one thing that they should do next.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lab_course::{Failure, laid_out_like};
use lab_judge::{FailedHole, Graded, Outcome, Source, Verdict};
use lab_kit::Lang;

use super::{Check, TopicWork};

/// What to do next about one topic.
#[derive(Debug)]
pub enum NextStep<'a> {
    /// The program cannot be read, for this reason.
    FixFiles(&'a Failure),
    /// The skeleton in this file is still as it was given.
    Begin(PathBuf),
    /// The hole with this number is still open, at this file and line.
    FillHole(usize, PathBuf, usize),
    /// This hole has been filled, but fails its tests.
    FixHole(&'a FailedHole),
    /// The program in a student's folder does not compile. If a file of the starter is missing,
    /// this is its path.
    MakeItCompile(Option<PathBuf>),
    /// The grading result needs no further advice.
    SeeResult,
}

impl Check<'_> {
    /// A compile error comes first, then the first hole that is open or wrong, then a failing input.
    pub fn next_step<'a>(&self, work: &'a TopicWork, graded: &Graded) -> NextStep<'a> {
        let Some(source) = &work.source else {
            return (work.trouble.as_ref()).map_or(NextStep::SeeResult, NextStep::FixFiles);
        };
        let about_hole = |number| {
            let mut open = source.open_holes().into_iter();
            match open.find(|hole| hole.number == number) {
                Some(hole) => Some(NextStep::FillHole(
                    number,
                    source.path_of(&hole.file),
                    hole.line,
                )),
                None => self.failed_hole(work).map(NextStep::FixHole),
            }
        };
        match (&graded.outcome, self.next_hole(work).and_then(about_hole)) {
            (Outcome::NotStarted | Outcome::Marked(_), Some(step)) => step,
            (Outcome::NotStarted, None) => {
                let (name, _) = source.texts().next().unwrap_or_default();
                NextStep::Begin(source.path_of(name))
            }
            (Outcome::Rejected(_), _) if self.folder.is_some() => {
                NextStep::MakeItCompile(lost_file(work, source))
            }
            _ => NextStep::SeeResult,
        }
    }

    /// Whether nothing is left to do. Even a hole that no case uses must pass its tests.
    pub fn is_done(&self, work: &TopicWork, graded: &Graded) -> bool {
        graded.verdict() == Verdict::Accepted && self.next_hole(work).is_none()
    }

    /// The number of the first hole that is still open, or whose tests fail.
    pub(super) fn next_hole(&self, work: &TopicWork) -> Option<usize> {
        let open = work.source.as_ref()?.open_holes().into_iter();
        let failed = self.failed_hole(work).map(|hole| hole.number);
        open.map(|hole| hole.number).chain(failed).min()
    }
}

/// A file of the starter that is missing from the student's program.
fn lost_file(work: &TopicWork, source: &Source) -> Option<PathBuf> {
    let given = (work.exercise()).starter_sources(source.language(), Lang::En, 0);
    let given = laid_out_like(&source.path_of(""), given.ok()?);
    let mut places = given.into_iter().map(|it| source.path_of(&it.path));
    places.find(|path| !path.exists() && source.path.is_dir())
}

/// The work whose folder the user is in.
pub fn entered(all: &[TopicWork]) -> Option<&TopicWork> {
    let here = Path::new(".").canonicalize().ok()?;
    all.iter().find(|work| {
        let path = work.path.as_ref().and_then(|path| path.canonicalize().ok());
        path.is_some_and(|path| here.starts_with(path))
    })
}

/// The topic that the student seems to be working on: the most recently changed one, or the first
/// if none has been changed.
pub fn current<'a>(all: impl DoubleEndedIterator<Item = &'a TopicWork>) -> Option<&'a TopicWork> {
    all.rev().max_by_key(|work| {
        let saved = work.is_started().then(|| last_saved(work));
        (work.trouble.is_some(), saved)
    })
}

fn last_saved(work: &TopicWork) -> Option<SystemTime> {
    let source = work.source.as_ref()?;
    let saved = |(name, _)| fs::metadata(source.path_of(name)).ok()?.modified().ok();
    source.texts().filter_map(saved).max()
}
