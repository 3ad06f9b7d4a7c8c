//! Marks one student's hand-in. A problem with it affects only that student.

use std::path::Path;

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::cannot_write;
use lab_judge::{Graded, Language, Outcome, Remark, ReviewFlag, Source, Verdict, record};
use lab_kit::text;

use super::loose_ends::LooseEnds;
use super::placing::Placed;
use super::{Run, Subject};
use crate::gradebook::{Mark, Student};
use crate::intake::{HandIn, Unpacked, is_source_as_text, may_hold_source};

/// Marks a hand-in that is unpacked into a temporary folder.
pub(super) struct HandInMarker<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) hand_in: &'a HandIn,
    pub(super) folder: &'a Path,
    unpacked: Unpacked,
    pub(super) loose_ends: LooseEnds,
}

impl HandInMarker<'_> {
    /// Fails only if the results folder cannot be written to.
    pub(super) fn mark(run: &Run, hand_in: &HandIn) -> Result<Student, Failure> {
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
            topics.push(marker.mark_topic(subject, &own.collect_vec())?);
        }
        if placed.is_empty()
            && marker.loose_ends.ungraded.is_empty()
            && !hand_in.source().is_empty()
        {
            let why = text!(
                "it contains no source code in C, C++, Java, Python or Rust",
                "其中没有 C、C++、Java、Python 或 Rust 源程序",
            );
            marker.list(hand_in.source(), &why.into());
        }
        marker.keep_ungraded_programs()?;
        marker.into_student(topics)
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

    fn mark_topic(&mut self, subject: &Subject, placed: &[&Placed]) -> Result<Mark, Failure> {
        let topic = subject.exam.topic();
        let Some(first) = placed.first() else {
            return Ok(self.mark_missing(subject));
        };
        let path = self.shown(&first.found.path);
        let source = match self.only_source(placed) {
            Ok(source) => source,
            Err(why) => {
                self.loose_ends
                    .programs
                    .extend(placed.iter().map(|it| it.found.clone()));
                return Ok(self.leave_blank(subject, path, &why));
            }
        };
        if subject.given.is_starter(&source) {
            return Ok(self.mark_absent(subject, Outcome::NotStarted));
        }
        let own_files = subject.given.own_files(&source);
        self.run
            .folder
            .keep_source(topic, &self.hand_in.handle, own_files)?;

        let mut mark = self.run.mark(subject, &source);
        if mark.record.verdict == Verdict::JudgeError {
            self.list_in_words(
                path.clone(),
                mark.record.message.as_deref().unwrap_or_default(),
            );
        }
        // If several files could be run, only one was graded: `main.py` before other Python files,
        // and C before Python. Record the others.
        if source.language() != Language::Rust && first.found.starts.len() > 1 {
            let start = source
                .texts()
                .next()
                .map(|(name, _)| name)
                .unwrap_or_default();
            for other in first
                .found
                .starts
                .iter()
                .filter(|file| !file.ends_with(start))
            {
                self.add_rival(Some(topic.to_owned()), other);
            }
        }
        self.blank_if_rivalled(&mut mark, &path);
        mark.record.source = Some(path);
        mark.late = self.hand_in.is_late();
        mark.fingerprints = source.fingerprints();
        mark.library_uses = source.library_uses(subject.exercise.shortcuts(), &subject.given);
        let flags = mark.library_uses.iter().map(|it| it.flag).collect_vec();
        for flag in flags
            .into_iter()
            .chain(first.is_unnamed.then_some(ReviewFlag::Unnamed))
        {
            mark.flag(flag);
        }
        Ok(mark)
    }

    /// The only program among those `placed`. Identical copies count as one program.
    fn only_source(&self, placed: &[&Placed]) -> Result<Source, Failure> {
        let sources: Result<Vec<Source>, _> = placed
            .iter()
            .map(|it| Source::load(&it.found.path))
            .collect();
        let starts = placed.iter().flat_map(|it| &it.found.starts).collect_vec();
        match sources {
            Ok(mut all) if all.iter().map(Source::fingerprints).all_equal() => {
                Ok(all.swap_remove(0))
            }
            Err(why) if starts.len() == 1 => Err(why),
            _ => {
                let starts = starts.iter().map(|file| self.shown(file)).join(", ");
                Err(text!(
                    "there are several programs for one topic: {starts}",
                    "同一道题有多个程序：{starts}",
                )
                .into())
            }
        }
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
            self.list(path, &why.into());
        }
        self.mark_absent(subject, Outcome::Missing)
    }

    fn mark_absent(&self, subject: &Subject, outcome: Outcome) -> Mark {
        let graded = Graded {
            topic: subject.exam.topic().to_owned(),
            source: None,
            outcome,
        };
        let lang = self.run.grader.lang;
        Mark::new(
            record::TopicRecord::new(&graded, lang),
            graded.remarks(lang),
        )
    }

    fn leave_blank(&mut self, subject: &Subject, path: String, why: &Failure) -> Mark {
        let reason = self.in_words(why);
        self.list_in_words(path.clone(), &reason);
        let record = record::TopicRecord::ungraded(subject.exam.topic(), path, &reason);
        Mark::new(record, vec![Remark::Fact(reason)])
    }

    fn into_student(self, topics: Vec<Mark>) -> Result<Student, Failure> {
        let HandInMarker { run, hand_in, .. } = self;
        Ok(Student {
            id: hand_in.person.id.clone(),
            name: hand_in.person.name.clone(),
            handle: hand_in.handle.clone(),
            source: hand_in.source(),
            late: hand_in.is_late(),
            class: None,
            team: None,
            account: None,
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
