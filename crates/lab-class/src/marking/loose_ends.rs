//! Records the parts of a hand-in that were not graded.

use std::path::{MAIN_SEPARATOR_STR, Path};

use itertools::Itertools;
use lab_course::{Failure, disk};
use lab_judge::{Found, Graded, Source};
use lab_kit::text;

use super::HandInMarker;
use crate::gradebook::{Mark, Ungraded};

#[derive(Default)]
pub(super) struct LooseEnds {
    pub(super) ungraded: Vec<Ungraded>,
    /// The programs among them, for the instructor to look at.
    pub(super) programs: Vec<Found>,
    /// Files that may contain a better program for the given topic, or for any topic if `None`.
    pub(super) rivals: Vec<(Option<String>, String)>,
    /// What is worth listing only while the given topic, or every topic, has no program. A teammate
    /// may yet supply one.
    pub(super) for_missing_topics: Vec<(Option<String>, Ungraded)>,
}

impl LooseEnds {
    pub(super) fn may_hold_program(&self) -> bool {
        !self.programs.is_empty() || !self.rivals.is_empty()
    }
}

impl HandInMarker<'_> {
    pub(super) fn list(&mut self, source: String, why: &Failure) {
        self.list_in_words(source, &self.in_words(why));
    }

    pub(super) fn list_in_words(&mut self, source: String, reason: &str) {
        let ungraded = Ungraded::of(&self.hand_in.handle, source, reason.to_owned());
        self.loose_ends.ungraded.push(ungraded);
    }

    pub(super) fn list_if_missing(&mut self, topic: Option<&str>, source: String, why: &Failure) {
        let ungraded = Ungraded::of(&self.hand_in.handle, source, self.in_words(why));
        (self.loose_ends.for_missing_topics).push((topic.map(str::to_owned), ungraded));
    }

    pub(super) fn leave_out(&mut self, found: &Found, why: &Failure) {
        let handle = &self.hand_in.handle;
        self.loose_ends.ungraded.push(Ungraded {
            folder: Some(format!("sources/ungraded/{handle}")),
            ..Ungraded::of(handle, self.shown(&found.starts[0]), self.in_words(why))
        });
        self.loose_ends.programs.push(found.clone());
    }

    /// Leaves out a program whose path has the name or number of an `other` student.
    pub(super) fn set_aside(&mut self, found: Found, other: &str) {
        let why = text!(
            "its path has another student's number or name: {other}",
            "路径中有另一名学生的学号或姓名：{other}",
        );
        self.leave_out(&found, &why.into());
        if let Some(listed) = self.loose_ends.ungraded.last_mut() {
            listed.is_about_another = true;
        }
    }

    pub(super) fn add_rival(&mut self, topic: Option<String>, file: &Path) {
        self.loose_ends.rivals.push((topic, self.shown(file)));
    }

    /// Blanks a mark if a file that was not graded might score higher.
    pub(super) fn blank_if_rivalled(&mut self, mark: &mut Mark, path: &str) {
        let is_for_it =
            |topic: &Option<String>| topic.as_ref().is_none_or(|it| *it == mark.record.topic);
        let is_replaced = |rival: &str| {
            let is_earlier = self.hand_in.download_of(rival) < self.hand_in.download_of(path);
            is_earlier && self.run.grader.course.later_download_wins
        };
        let rivals = self
            .loose_ends
            .rivals
            .iter()
            .filter(|(topic, rival)| is_for_it(topic) && !is_replaced(rival));
        let rivals = rivals.map(|(_, path)| path).join(", ");
        if let Some(score) = mark
            .record
            .score
            .take_if(|&mut score| score < Graded::MAX && !rivals.is_empty())
        {
            let why = text!(
                "it scores {score}, but the mark is blank, since the student may have meant the \
                 program in: {rivals}",
                "它的得分是 {score}，但学生想交的也可能是 {rivals}，因此成绩留空",
            );
            self.list(path.to_owned(), &why.into());
        }
    }

    /// Adds the programs that were not graded to the tree of sources.
    pub(super) fn keep_ungraded_programs(&self) -> Result<(), Failure> {
        for file in self
            .loose_ends
            .programs
            .iter()
            .flat_map(|found| &found.starts)
        {
            if let Ok(source) = Source::load(file) {
                let path = self.shown(file);
                let start = source
                    .texts()
                    .take(1)
                    .map(|(_, text)| (path.as_str(), text));
                self.run
                    .folder
                    .keep_source("ungraded", &self.hand_in.handle, start)?;
            }
        }
        Ok(())
    }

    /// The reason as text, with the temporary folder removed from its paths.
    pub(super) fn in_words(&self, why: &Failure) -> String {
        let folder = format!("{}{MAIN_SEPARATOR_STR}", self.folder.display());
        why.message(self.run.grader.lang).replace(&folder, "")
    }

    /// The path within the hand-in, as it is shown to the instructor.
    pub(super) fn shown(&self, path: &Path) -> String {
        let within = path.strip_prefix(self.folder).unwrap_or(path);
        disk::with_slashes(within)
    }
}
