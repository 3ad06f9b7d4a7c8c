//! Marking every student's programs, several students at a time.

mod copies;
mod lazy_exam;
mod loose_ends;
mod marker;
mod member;
mod placing;
mod teams;
mod unmatched;
mod versions;
mod warnings;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use lab_course::{CourseSettings, Exercise, Failure};
use lab_judge::{Builder, Built, Given, Graded, Outcome, Remark, Source, Unbuilt, Verdict, record};
use lab_kit::Lang;
use lab_kit::view_model::ViewData;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::gradebook::{FORMAT, Mark, Student, TopicHeading, Ungraded};
use crate::{Adjustments, Class, Gradebook, ResultsFolder, totals};
use marker::HandInMarker;

pub use lazy_exam::LazyExam;

/// What it takes to grade a class.
#[derive(Debug)]
pub struct Grader<'a> {
    /// The instructor's choices. Its topics are empty if nobody has named any.
    pub course: &'a CourseSettings,
    /// Every topic, whether it is in the course or not.
    pub exercises: &'a [Exercise],
    /// One for each topic that is to be graded.
    pub exams: &'a [LazyExam<'a>],
    /// Builds the programs, with the course's limits.
    pub builder: &'a Builder,
    /// Changes whenever `cardlab` itself changes, which invalidates the cached results.
    pub build_id: u32,
    /// Draws a program's structure as SVG, for its feedback page.
    pub draw: fn(&[ViewData<String>]) -> String,
    /// The language of every page and comment.
    pub lang: Lang,
}

/// One run of a grader.
struct Run<'a> {
    grader: &'a Grader<'a>,
    class: &'a Class,
    folder: &'a ResultsFolder,
    /// In the order of the exams.
    subjects: Vec<Subject<'a>>,
    cache: Cache,
    graded_anew: AtomicUsize,
}

/// A topic that is being graded.
struct Subject<'a> {
    exercise: &'a Exercise,
    exam: &'a LazyExam<'a>,
    /// Changes whenever the problem does.
    content_hash: u64,
    /// It is read when the first program for the topic is found.
    given: OnceLock<Result<Given, Failure>>,
}

impl<'a> Subject<'a> {
    fn new(exam: &'a LazyExam) -> Subject<'a> {
        let exercise = exam.exercise();
        Subject {
            exercise,
            exam,
            content_hash: exercise.content_hash(),
            given: OnceLock::new(),
        }
    }

    fn given(&self) -> Result<&Given, Failure> {
        let given = self.given.get_or_init(|| Given::of(self.exercise));
        given.as_ref().map_err(Failure::clone)
    }

    /// Empty if nobody has a program that could be a copy of the given files.
    fn given_fingerprints(&self) -> Vec<u64> {
        let given = self.given.get().and_then(|it| it.as_ref().ok());
        given.map(Given::fingerprints).unwrap_or_default()
    }
}

/// What the cache holds for one program.
#[derive(Serialize, Deserialize)]
struct ProgramResult {
    record: record::TopicRecord,
    remarks: Vec<Remark>,
    long_input: Option<String>,
}

impl Grader<'_> {
    /// Grades `class` on rayon's threads, and calls `tick` after each student. Also returns the
    /// number of programs that had no cached result.
    pub fn grade(
        &self,
        class: &Class,
        adjustments: &Adjustments,
        folder: &ResultsFolder,
        tick: &(dyn Fn() + Sync),
    ) -> Result<(Gradebook, usize), Failure> {
        let (course, settings) = (self.course, self.builder.settings());
        let limits = (
            course.limits.time,
            course.limits.memory,
            course.limits.compile_time,
        );
        let credit = course.presentation_credit.to_bits();
        let conditions = (
            self.build_id,
            course.seed,
            credit,
            (course.learn_protocols, &course.keys),
            limits,
            settings.is_confined,
            settings.findings.lines(),
        );
        let run = Run {
            grader: self,
            class,
            folder,
            subjects: self.exams.iter().map(Subject::new).collect(),
            cache: Cache::new(&folder.cache(), conditions),
            graded_anew: AtomicUsize::new(0),
        };
        let (students, teams) = run.mark_everyone(tick)?;
        let unmatched = class.unmatched.par_iter().map(|it| run.keep_unmatched(it));
        let unmatched = unmatched.collect::<Result<_, _>>()?;
        let gradebook = Gradebook {
            teams,
            ..run.gradebook(students, unmatched, adjustments)
        };
        Ok((gradebook, run.graded_anew.into_inner()))
    }
}

impl Run<'_> {
    fn mark(&self, subject: &Subject, source: &Source) -> Result<Mark, Failure> {
        let Grader { builder, lang, .. } = *self.grader;
        let compilers = builder.compilers_for(source);
        let key = |lang: Lang| (subject.content_hash, source, &compilers, lang);
        if let Some(result) = self.cache.get(key(lang)) {
            return self.mark_of(result);
        }
        self.graded_anew.fetch_add(1, Ordering::Relaxed);
        let graded = subject.exam.get()?.grade_and_examine(builder, source);
        let in_words = |lang| {
            let mut remarks = graded.remarks(lang);
            for remark in &mut remarks {
                if let Remark::Picture(picture) = remark {
                    picture.svg = Some((self.grader.draw)(&picture.views));
                }
            }
            ProgramResult {
                record: record::TopicRecord::new(&graded, lang),
                remarks,
                long_input: graded.long_failing_input().map(str::to_owned),
            }
        };
        let own = in_words(lang);
        // Do not cache a fault of this machine, since it may be fixed before the next run.
        if graded.verdict() != Verdict::JudgeError {
            self.cache.put(key(lang), &own);
            for other in Lang::ALL.into_iter().filter(|&it| it != lang) {
                self.cache.put(key(other), &in_words(other));
            }
        }
        self.mark_of(own)
    }

    /// A long input goes into a file, so that memory does not grow with the class.
    fn mark_of(&self, result: ProgramResult) -> Result<Mark, Failure> {
        let keep = |input: String| self.folder.keep_input(&input);
        Ok(Mark {
            input_file: result.long_input.map(keep).transpose()?,
            ..Mark::new(result.record, result.remarks)
        })
    }

    fn mark_absent(&self, subject: &Subject, outcome: Outcome) -> Mark {
        let graded = Graded {
            topic: subject.exam.topic().to_owned(),
            source: None,
            outcome,
        };
        let lang = self.grader.lang;
        Mark::new(
            record::TopicRecord::new(&graded, lang),
            graded.remarks(lang),
        )
    }

    /// The topics whose example `source` answers. `None` if it does not compile.
    fn examples_answered(&self, source: &Source) -> Result<Option<Vec<String>>, Failure> {
        let Grader { builder, exams, .. } = *self.grader;
        let key = (
            self.subjects.iter().map(|it| it.content_hash).collect_vec(),
            source,
            builder.compilers_for(source),
        );
        if let Some(known) = self.cache.get(&key) {
            return Ok(known);
        }
        let try_all = |built: Built| {
            let mut topics = Vec::new();
            for exam in exams {
                topics.extend(
                    exam.get()?
                        .is_example_answered(&built)?
                        .then(|| exam.topic().to_owned()),
                );
            }
            Ok::<_, Failure>(topics)
        };
        let answered = match exams[0].get()?.build(builder, source) {
            Ok(built) => Some(try_all(built)?),
            Err(Unbuilt::Rejected(_)) => None,
            Err(Unbuilt::Fault(why)) => return Err(why),
        };
        self.cache.put(&key, &answered);
        Ok(answered)
    }

    fn gradebook(
        &self,
        mut students: Vec<Student>,
        unmatched: Vec<Ungraded>,
        adjustments: &Adjustments,
    ) -> Gradebook {
        let Grader { course, lang, .. } = *self.grader;
        let mut copies = Vec::new();
        let given = self.subjects.par_iter().map(Subject::given_fingerprints);
        for (column, given) in given.collect::<Vec<_>>().iter().enumerate() {
            copies.extend(copies::flag(&mut students, column, given));
        }
        let topics = self.topics_in_use(&students, adjustments);
        for student in &mut students {
            student
                .topics
                .retain(|mark| topics.iter().any(|it| it.topic == mark.record.topic));
            // The warnings need to know which topics are lacking.
            totals::add_up(student, course);
        }

        let own = students.iter().flat_map(|student| student.ungraded.clone());
        let mut gradebook = Gradebook {
            format: FORMAT,
            title: course.title.clone(),
            seed: course.seed,
            confined: self.grader.builder.settings().is_confined,
            unmatched: unmatched.into_iter().chain(own).collect(),
            warnings: self.warnings(&students, &topics, adjustments),
            topics,
            copies,
            teams: Vec::new(),
            students,
            ..Gradebook::default()
        };
        gradebook.apply(adjustments, course, lang);
        gradebook
    }

    /// If the course names no topics, use those that at least one student has worked on.
    fn topics_in_use(&self, students: &[Student], adjustments: &Adjustments) -> Vec<TopicHeading> {
        let Grader { course, lang, .. } = *self.grader;
        let is_in_use = |&(column, subject): &(usize, &Subject)| {
            let topic = subject.exam.topic();
            let has_it = |student: &Student| {
                !student.topics[column].is_absent() || student.chosen.iter().any(|it| it == topic)
            };
            adjustments.mention(topic) || students.iter().any(has_it)
        };
        let all = self.subjects.iter().enumerate();
        let keeps_all = !course.topics.is_empty()
            || course.best.is_some()
            || !all.clone().any(|it| is_in_use(&it));
        let heading = |(_, Subject { exercise, .. }): (usize, &Subject)| TopicHeading {
            topic: exercise.name().to_owned(),
            title: exercise.title(lang).to_owned(),
            weight: course.weight(exercise.name()),
        };
        all.filter(|it| keeps_all || is_in_use(it))
            .map(heading)
            .collect()
    }
}
