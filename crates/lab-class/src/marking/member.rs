//! A student whose own uploads have been marked, and who may still get marks from a team.

use std::collections::BTreeSet;

use itertools::Itertools;
use lab_course::CourseSettings;

use super::versions::Version;
use crate::gradebook::{Candidate, Mark, Student, Ungraded};
use crate::results::source_folder;

/// Its methods take a topic as its `column`, the index among the student's topics.
pub(super) struct Member {
    pub(super) student: Student,
    /// Empty if the student has no team.
    pub(super) programs: Vec<Program>,
    /// Whether something that was not graded may be their program for a topic that they lack.
    pub(super) may_have_more: bool,
    /// What to list if the given topic, or every topic, still has no program in the end.
    pub(super) for_missing_topics: Vec<(Option<String>, Ungraded)>,
}

/// A program that a member handed in for a topic, whether it was graded or not.
pub(super) struct Program {
    pub(super) topic: String,
    /// As it is shown.
    pub(super) path: String,
    pub(super) rename_path: String,
    /// `None` if it cannot be read.
    pub(super) version: Option<Version>,
}

impl Member {
    pub(super) fn into_student(mut self) -> Student {
        let ungraded = self.ungraded_now().into_iter();
        self.student.ungraded = ungraded
            .unique_by(|it| (it.source.clone(), it.reason.clone()))
            .collect();
        self.student.late |= self.student.topics.iter().any(|mark| mark.late);
        self.student
    }

    /// What is to be listed as not graded, given the topics that the member has by now.
    pub(super) fn ungraded_now(&self) -> Vec<Ungraded> {
        let is_missing = |topic: &Option<String>| {
            let marks = self.student.topics.iter();
            let mut meant =
                marks.filter(|mark| topic.as_ref().is_none_or(|it| *it == mark.record.topic));
            meant.all(Mark::is_absent)
        };
        let listed = self
            .for_missing_topics
            .iter()
            .filter(|(topic, _)| is_missing(topic));
        let all = self.student.ungraded.iter().chain(listed.map(|(_, it)| it));
        all.cloned().collect()
    }

    pub(super) fn mark(&self, column: usize) -> &Mark {
        &self.student.topics[column]
    }

    /// The topics that the member has a program for.
    pub(super) fn columns(&self) -> BTreeSet<usize> {
        let is_own =
            |&column: &usize| !self.mark(column).is_absent() && !self.paths(column).is_empty();
        (0..self.student.topics.len()).filter(is_own).collect()
    }

    /// Whether a program for this topic could change the member's total.
    pub(super) fn needs(&self, column: usize, course: &CourseSettings) -> bool {
        let best = course.best.filter(|_| self.student.chosen.is_empty());
        let has_enough = best.is_some_and(|best| self.columns().len() >= best);
        let was_withdrawn = !self.paths(column).is_empty();
        self.student.may_choose(&self.mark(column).record.topic) && (!has_enough || was_withdrawn)
    }

    fn programs_for(&self, column: usize) -> impl Iterator<Item = &Program> {
        let topic = &self.mark(column).record.topic;
        self.programs.iter().filter(move |it| it.topic == *topic)
    }

    pub(super) fn paths(&self, column: usize) -> BTreeSet<&str> {
        self.programs_for(column).map(|it| &*it.path).collect()
    }

    /// `None` if the member has no program for the topic, or several.
    fn graded(&self, column: usize) -> Option<&Program> {
        let mark = self.mark(column);
        let path = mark
            .record
            .source
            .as_ref()
            .filter(|_| mark.candidates.is_empty())?;
        self.programs_for(column).find(|it| it.path == *path)
    }

    pub(super) fn version(&self, column: usize) -> Option<Version> {
        self.graded(column)?.version
    }

    /// The member's programs for a topic, as choices for the instructor.
    pub(super) fn candidates(&self, column: usize) -> Vec<Candidate> {
        let Some(program) = self.graded(column) else {
            return self.mark(column).candidates.clone();
        };
        vec![Candidate {
            path: program.rename_path.clone(),
            folder: source_folder(&program.topic, &self.student.handle),
        }]
    }
}
