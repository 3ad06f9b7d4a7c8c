//! Marking one student's hand-in. Whatever goes wrong with it stays with that student.

use std::path::{MAIN_SEPARATOR_STR, Path};

use itertools::Itertools;
use lab_course::disk::cannot_write;
use lab_judge::{Flag, Found, Graded, Outcome, Remark, Source, Verdict, record};
use lab_kit::cli::Failure;
use lab_kit::text;

use super::placing::Placed;
use super::{Run, Subject};
use crate::gradebook::{ManualMark, Mark, Student, Ungraded};
use crate::intake::{HandIn, Unpacked};

/// A hand-in that has been laid out in a folder.
pub(super) struct Desk<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) hand_in: &'a HandIn,
    pub(super) folder: &'a Path,
    unpacked: Unpacked,
    ungraded: Vec<Ungraded>,
    /// The programs that were not graded, for the instructor to look at.
    left_out: Vec<Found>,
}

impl Desk<'_> {
    /// It fails only if the results' folder cannot be written to.
    pub(super) fn mark(run: &Run, hand_in: &HandIn) -> Result<Student, Failure> {
        let work = run.folder.work();
        let folder = tempfile::tempdir_in(&work).map_err(|error| cannot_write(&work, error))?;
        let mut desk = Desk {
            run,
            hand_in,
            folder: folder.path(),
            unpacked: Unpacked::default(),
            ungraded: Vec::new(),
            left_out: Vec::new(),
        };
        let placed = desk.lay_out();
        let mut topics = Vec::new();
        for subject in &run.subjects {
            let own = placed.iter().filter(|it| it.topic == subject.exam.topic());
            topics.push(desk.mark_topic(subject, &own.collect_vec())?);
        }
        if placed.is_empty() && desk.ungraded.is_empty() && !hand_in.source().is_empty() {
            let why = text!(
                "it holds no source code in C, C++, Java, Python or Rust",
                "其中没有 C、C++、Java、Python 或 Rust 源程序",
            );
            desk.list(hand_in.source(), &why.into());
        }
        desk.keep_left_out()?;
        desk.into_student(topics)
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
                self.left_out
                    .extend(placed.iter().map(|it| it.found.clone()));
                return Ok(self.leave_blank(subject, path, &why));
            }
        };
        self.run
            .folder
            .keep_source(topic, &self.hand_in.handle, source.texts())?;

        let mut mark = self.run.mark(subject.exam, &source);
        let lang = self.run.grader.lang;
        match mark.record.verdict {
            Verdict::JudgeError => self.list_in_words(
                path.clone(),
                mark.record.message.as_deref().unwrap_or_default(),
            ),
            Verdict::CompileError if !self.unpacked.unread.is_empty() => {
                let why = text!(
                    "it does not compile, perhaps for want of a file that could not be read",
                    "无法通过编译，可能是因为有文件未能读出",
                );
                mark.record.score = None;
                self.list_in_words(path.clone(), &why.render(lang));
            }
            _ => {}
        }
        mark.record.source = Some(path);
        mark.fingerprints = source.fingerprints();
        mark.library_uses = source.library_uses(subject.exercise.shortcuts(), &subject.solutions);
        let flags = mark.library_uses.iter().map(|it| it.flag).collect_vec();
        for flag in flags
            .into_iter()
            .chain(first.is_unnamed.then_some(Flag::Unnamed))
        {
            mark.flag(flag);
        }
        Ok(mark)
    }

    /// The one program among those `placed`. Copies of it are no reason to doubt.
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
        let names_it = |path: &&String| {
            subject
                .exercise
                .is_named_in(path.rsplit('/').next().unwrap_or(path))
        };
        if let Some(path) = self.unpacked.others.iter().find(names_it).cloned() {
            let why = text!(
                "it is named for a topic that has no program, but is no source code that can be graded",
                "名称中有题名，但它不是可以评测的源程序，该题也没有别的程序",
            );
            self.list(path, &why.into());
        }
        let graded = Graded {
            topic: subject.exam.topic().to_owned(),
            source: None,
            outcome: Outcome::Missing,
        };
        let lang = self.run.grader.lang;
        Mark::new(record::Topic::new(&graded, lang), graded.remarks(lang))
    }

    fn leave_blank(&mut self, subject: &Subject, path: String, why: &Failure) -> Mark {
        let reason = self.in_words(why);
        self.list_in_words(path.clone(), &reason);
        let record = record::Topic::ungraded(subject.exam.topic(), path, &reason);
        Mark::new(record, vec![Remark::Fact(reason)])
    }

    pub(super) fn leave_out(&mut self, found: &Found, why: &Failure) {
        self.list(self.shown(&found.starts[0]), why);
        self.left_out.push(found.clone());
    }

    fn list(&mut self, source: String, why: &Failure) {
        self.list_in_words(source, &self.in_words(why));
    }

    fn list_in_words(&mut self, source: String, reason: &str) {
        self.ungraded.push(Ungraded {
            source,
            reason: reason.to_owned(),
            student: Some(self.hand_in.handle.clone()),
        });
    }

    /// The reason, without our own folder in its paths.
    fn in_words(&self, why: &Failure) -> String {
        let folder = self.folder.to_string_lossy();
        let message = why.message(self.run.grader.lang);
        let message = message.replace(&format!("{folder}{MAIN_SEPARATOR_STR}"), "");
        message.replace(&*folder, &self.hand_in.source())
    }

    /// A path as the instructor knows it.
    fn shown(&self, path: &Path) -> String {
        let within = path.strip_prefix(self.folder).unwrap_or(path);
        let shown = within.iter().map(|part| part.to_string_lossy()).join("/");
        if shown.is_empty() {
            self.hand_in.source()
        } else {
            shown
        }
    }

    fn keep_left_out(&self) -> Result<(), Failure> {
        for file in self.left_out.iter().flat_map(|found| &found.starts) {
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

    fn into_student(self, topics: Vec<Mark>) -> Result<Student, Failure> {
        let Desk { run, hand_in, .. } = self;
        let manual = run
            .grader
            .course
            .manual
            .iter()
            .map(|(item, weight)| ManualMark {
                item: item.clone(),
                weight: *weight,
                score: None,
                reason: String::new(),
            });
        Ok(Student {
            id: hand_in.person.id.clone(),
            name: hand_in.person.name.clone(),
            handle: hand_in.handle.clone(),
            source: hand_in.source(),
            late: hand_in.is_late(),
            score: None,
            max: Graded::MAX,
            band: None,
            adjustment: None,
            programs: None,
            topics_lacking: 0,
            manual: manual.collect(),
            comment: String::new(),
            reports: run
                .folder
                .keep_reports(&hand_in.handle, &self.unpacked.reports)?,
            topics,
            chosen: hand_in.person.topics.clone(),
            ungraded: self.ungraded,
        })
    }
}
