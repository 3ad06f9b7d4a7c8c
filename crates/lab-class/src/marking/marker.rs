//! Marks one student's hand-in. A problem with it affects only that student.

use std::mem;
use std::path::Path;

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::cannot_write;
use lab_judge::{Found, Graded, Language, Outcome, ReviewFlag, Source, Verdict};
use lab_kit::text;

use super::loose_ends::LooseEnds;
use super::member::{Member, Program};
use super::placing::Placed;
use super::versions::{Version, program_paths};
use super::{Run, Subject};
use crate::gradebook::{Mark, Student};
use crate::intake::{HandIn, Unpacked, is_source_as_text, may_hold_source};

/// Marks a hand-in that is unpacked into a temporary folder.
pub(super) struct HandInMarker<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) hand_in: &'a HandIn,
    pub(super) folder: &'a Path,
    pub(super) unpacked: Unpacked,
    pub(super) loose_ends: LooseEnds,
}

impl HandInMarker<'_> {
    /// Fails only if the results folder cannot be written to.
    pub(super) fn mark(run: &Run, hand_in: &HandIn) -> Result<Member, Failure> {
        let work = run.folder.work();
        let failed = |error| cannot_write(&work, error);
        // Two levels deep, because a program may include files from one level above its own, and
        // the work folder holds other students' sources.
        let outer = tempfile::tempdir_in(&work).map_err(failed)?;
        let folder = tempfile::tempdir_in(outer.path()).map_err(failed)?;
        let mut marker = HandInMarker {
            run,
            hand_in,
            folder: folder.path(),
            unpacked: Unpacked::default(),
            loose_ends: LooseEnds::default(),
        };
        let placed = marker.lay_out();
        let mut topics = Vec::new();
        for subject in &run.subjects {
            let own = placed.iter().filter(|it| it.topic == subject.exam.topic());
            topics.push(marker.mark_topic(subject, own.collect_vec())?);
        }
        if placed.is_empty()
            && marker.loose_ends.ungraded.is_empty()
            && marker.loose_ends.for_missing_topics.is_empty()
            && !hand_in.source().is_empty()
        {
            let why = text!(
                "it contains no source code in C, C++, Java, Python or Rust",
                "其中没有 C、C++、Java、Python 或 Rust 源程序",
            );
            marker.list_if_missing(None, hand_in.source(), &why.into());
        }
        marker.keep_ungraded_programs()?;
        Ok(Member {
            programs: marker.programs_for_team(&placed),
            may_have_more: marker.loose_ends.may_hold_program(),
            for_missing_topics: mem::take(&mut marker.loose_ends.for_missing_topics),
            student: marker.into_student(topics)?,
        })
    }

    fn lay_out(&mut self) -> Vec<Placed> {
        let is_confined = self.run.grader.builder.settings().is_confined;
        match self
            .run
            .class
            .unpack(self.hand_in, self.folder, is_confined)
        {
            Ok(unpacked) => self.unpacked = unpacked,
            Err(why) => {
                self.list(self.hand_in.source(), &why);
                self.loose_ends.rivals.push((None, self.hand_in.source()));
                return Vec::new();
            }
        }
        for (path, why) in self.unpacked.unread.clone() {
            if may_hold_source(&path) {
                self.loose_ends.rivals.push((None, path.clone()));
            }
            self.list(path, &why);
        }
        self.place_programs()
    }

    fn mark_topic(&mut self, subject: &Subject, placed: Vec<&Placed>) -> Result<Mark, Failure> {
        let (standing, replaced) = self.standing_and_replaced(placed);
        let Some(first) = standing.first() else {
            return Ok(self.mark_missing(subject));
        };
        let mut mark = match self.only_source(&standing) {
            Ok(source) => {
                let is_unnamed = standing.iter().all(|it| it.is_unnamed);
                self.mark_program(subject, &source, &first.found, is_unnamed)?
            }
            Err(why) => self.leave_blank(subject, &standing, &why)?,
        };
        mark.late = !mark.is_absent() && self.is_late(&first.found);
        mark.replaced = self.keep_candidates("replaced", subject, &replaced)?;
        Ok(mark)
    }

    fn mark_program(
        &mut self,
        subject: &Subject,
        source: &Source,
        found: &Found,
        is_unnamed: bool,
    ) -> Result<Mark, Failure> {
        let (topic, path) = (subject.exam.topic(), self.shown(&found.path));
        if subject.given()?.is_starter(source) {
            return Ok(self.run.mark_absent(subject, Outcome::NotStarted));
        }
        let own_files = subject.given()?.own_files(source);
        self.run
            .folder
            .keep_source(topic, &self.hand_in.handle, own_files)?;

        let mut mark = self.run.mark(subject, source)?;
        if mark.record.verdict == Verdict::JudgeError {
            self.list_in_words(
                path.clone(),
                mark.record.message.as_deref().unwrap_or_default(),
            );
        }
        // If several files could be run, only one was graded: `main.py` before other Python files,
        // and C before Python. Record the others.
        if source.language() != Language::Rust && found.starts.len() > 1 {
            let start = source
                .texts()
                .next()
                .map(|(name, _)| name)
                .unwrap_or_default();
            for other in found.starts.iter().filter(|file| !file.ends_with(start)) {
                self.add_rival(Some(topic.to_owned()), other);
            }
        }
        self.blank_if_rivalled(&mut mark, &path);
        mark.record.source = Some(path);
        mark.fingerprints = source.fingerprints();
        mark.library_uses = source.library_uses(subject.exercise.shortcuts(), subject.given()?);
        let flags = mark.library_uses.iter().map(|it| it.flag).collect_vec();
        for flag in flags
            .into_iter()
            .chain(is_unnamed.then_some(ReviewFlag::Unnamed))
        {
            mark.flag(flag);
        }
        Ok(mark)
    }

    fn mark_missing(&mut self, subject: &Subject) -> Mark {
        let exercises = self.run.grader.exercises;
        let may_be_it = |path: &mut String| {
            let name = path.rsplit('/').next().unwrap_or(path);
            let is_unnamed = !exercises.iter().any(|it| it.is_named_in(name));
            subject.exercise.is_named_in(name) || (is_unnamed && is_source_as_text(name))
        };
        for path in self.unpacked.others.extract_if(.., may_be_it).collect_vec() {
            let why = if may_hold_source(&path) {
                text!(
                    "a topic has no program, and folders of this kind are not searched for \
                     programs; rename the folder",
                    "有题目没有找到程序，而这类文件夹里的程序不予评测；可给文件夹改名",
                )
            } else {
                text!(
                    "a topic has no program, and this is not a source file; if it contains source \
                     code, give it an extension such as .c",
                    "有题目没有找到程序，而此文件不是源程序；如果其中是源代码，可把扩展名改为 .c 等",
                )
            };
            self.list_if_missing(Some(subject.exam.topic()), path, &why.into());
        }
        self.run.mark_absent(subject, Outcome::Missing)
    }

    fn leave_blank(
        &mut self,
        subject: &Subject,
        placed: &[&Placed],
        why: &Failure,
    ) -> Result<Mark, Failure> {
        let (path, reason) = (self.shown(&placed[0].found.path), self.in_words(why));
        self.list_in_words(path.clone(), &reason);
        let programs = placed.iter().map(|it| it.found.clone());
        self.loose_ends.programs.extend(programs);
        let mut mark = Mark::blank(subject.exam.topic(), path, reason);
        if placed.iter().flat_map(|it| &it.found.starts).count() > 1 {
            mark.candidates = self.keep_candidates("candidates", subject, placed)?;
        }
        Ok(mark)
    }

    /// What a team needs to know of each program.
    fn programs_for_team(&self, placed: &[Placed]) -> Vec<Program> {
        let program = |it: &Placed| Program {
            topic: it.topic.clone(),
            path: self.shown(&it.found.path),
            rename_path: self.rename_path(program_paths(&it.found)[0]),
            version: Source::load(&it.found.path).ok().map(|it| Version::of(&it)),
        };
        let placed = placed.iter().filter(|_| self.hand_in.person.team.is_some());
        placed.map(program).collect()
    }

    fn into_student(self, topics: Vec<Mark>) -> Result<Student, Failure> {
        let HandInMarker { run, hand_in, .. } = self;
        Ok(Student {
            id: hand_in.person.id.clone(),
            name: hand_in.person.name.clone(),
            handle: hand_in.handle.clone(),
            source: hand_in.source(),
            late: self.has_new_late_file(),
            class: hand_in.person.class.clone(),
            team: hand_in.person.team.clone(),
            account: run.class.account_of(hand_in),
            max: Graded::MAX,
            reports: run
                .folder
                .keep_reports(&hand_in.handle, &self.unpacked.reports)?,
            topics,
            chosen: hand_in.person.topics.clone(),
            ungraded: self.loose_ends.ungraded,
            ..Student::default()
        })
    }
}
