//! Grading one program on one topic.

mod attempt;
mod coincidence;
mod diagnose;
mod exam;
mod expose;
mod flags;
mod marks;
mod run_cases;
mod shrink;
mod unconfirmed;

use std::path::PathBuf;

use lab_course::Failure;

use crate::{Builder, Built, OpenHole, Rejection, Source, Unbuilt, Verdict, build};

pub use attempt::Attempt;
pub(crate) use attempt::{Mismatch, has_read_past_the_end};
pub use diagnose::Diagnosis;
pub use exam::{Exam, Question};
pub use expose::{Exposure, exposures};
pub use marks::{CaseMark, Marks, StageMark, rounded};

/// The result for one topic.
#[derive(Debug, Clone)]
pub struct Graded {
    /// The topic's name.
    pub topic: String,
    /// The file or folder that was graded.
    pub source: Option<PathBuf>,
    /// The outcome of grading it.
    pub outcome: Outcome,
}

/// How far a program got.
#[derive(Debug, Clone)]
pub enum Outcome {
    /// No program was found.
    Missing,
    /// The program is an unchanged starter.
    NotStarted,
    /// We could not grade it.
    Fault(Failure),
    /// It did not compile.
    Rejected(Rejection),
    /// It ran.
    Marked(Box<Marks>),
}

impl Graded {
    /// What the stages of every topic add up to.
    pub const MAX: f64 = 100.0;

    /// The verdict on the whole program.
    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Outcome::Missing => Verdict::Missing,
            Outcome::NotStarted => Verdict::NotStarted,
            Outcome::Fault(_) => Verdict::JudgeError,
            Outcome::Rejected(_) => Verdict::CompileError,
            Outcome::Marked(marks) => marks.verdict(),
        }
    }

    /// The points earned. `None` if the grader itself failed, which is different from a score of 0.
    pub fn score(&self) -> Option<f64> {
        match &self.outcome {
            Outcome::Missing | Outcome::NotStarted | Outcome::Rejected(_) => Some(0.0),
            Outcome::Fault(_) => None,
            Outcome::Marked(marks) => Some(marks.score()),
        }
    }
}

impl From<Unbuilt> for Outcome {
    fn from(unbuilt: Unbuilt) -> Outcome {
        match unbuilt {
            Unbuilt::Rejected(rejection) => Outcome::Rejected(rejection),
            Unbuilt::Fault(failure) => Outcome::Fault(failure),
        }
    }
}

impl Exam {
    /// Builds `source`, runs it on every case, and analyses what it gets wrong.
    pub fn grade(&self, builder: &Builder, source: &Source) -> Graded {
        self.grade_and_keep(builder, source).0
    }

    /// Like [`Exam::grade`], but also returns the program if it compiled.
    pub fn grade_and_keep(&self, builder: &Builder, source: &Source) -> (Graded, Option<Built>) {
        let (outcome, built) = match self.build(builder, source) {
            Ok(mut built) => match self.mark(builder, &mut built, source) {
                Ok(marks) => match obstacle(&marks, source) {
                    Some(rejection) => (Outcome::Rejected(rejection), None),
                    None => (Outcome::Marked(marks.into()), Some(built)),
                },
                Err(failure) => (Outcome::Fault(failure), None),
            },
            Err(unbuilt) => (unbuilt.into(), None),
        };
        let (topic, source) = (self.topic().to_owned(), Some(source.path.clone()));
        (
            Graded {
                topic,
                source,
                outcome,
            },
            built,
        )
    }

    /// Builds `source` as a solution of this topic.
    pub fn build(&self, builder: &Builder, source: &Source) -> Result<Built, Unbuilt> {
        let limits = self.exercise().limits(builder.settings().limits);
        builder.build_with_limits(source, &self.example().input, limits)
    }

    /// Whether the program answers the assignment's example. It gets little time, since a program
    /// for another topic may well loop on it.
    pub fn is_example_answered(&self, built: &Built) -> Result<bool, Failure> {
        let attempt = Attempt::make(built, self.example().clone(), usize::MAX)?;
        Ok(attempt.verdict.is_right())
    }

    fn mark(
        &self,
        builder: &Builder,
        built: &mut Built,
        source: &Source,
    ) -> Result<Marks, Failure> {
        let lesson = self.lesson(builder, built, source)?;
        let mut attempts = self.run_cases(built, lesson.passed)?;
        coincidence::discount(&mut attempts);
        let mut marks = Marks::new(self, built, &attempts);
        marks.keys_fault = lesson.keys_fault;
        attempts.extend(self.attempts_of_its_size(built)?);
        let Some(failure) = most_telling(&attempts) else {
            return Ok(marks);
        };
        // If the program stops at an open hole, there is nothing else to analyse.
        let holes = source.open_holes();
        if holes.iter().any(|hole| has_stopped_at(failure, hole)) {
            marks.open_hole = holes.into_iter().next();
        }
        if marks.open_hole.is_some() {
            marks.counterexample = Some(failure.clone());
            return Ok(marks);
        }
        let right = attempts.iter().filter(|made| made.verdict.is_right());
        let unconfirmed = (lesson.unconfirmed).filter(|_| 2 * right.count() < attempts.len());
        // On the assignment's input, such a program's failures say nothing about its logic.
        if let Some(protocol) = unconfirmed.as_ref().filter(|it| !it.reads_as_assigned())
            && self.show_in_its_own_way(built, protocol, &mut marks)?
        {
            return Ok(marks);
        }
        if built.protocol.is_none() && failure.mismatch.is_none() {
            marks.flags = flags::flags(&attempts, lesson.has_failed, lesson.wants_more);
        }
        let (shown, diagnosis) = self.diagnose(built, &attempts, failure, &mut marks.flags)?;
        marks.counterexample = Some(shown);
        marks.diagnosis = diagnosis;
        if let Some(protocol) = unconfirmed.filter(|it| it.reads_as_assigned())
            && marks.flags.iter().any(|it| it.is_about_protocol())
        {
            self.show_in_its_own_way(built, &protocol, &mut marks)?;
        }
        Ok(marks)
    }
}

/// What cannot be graded here, if that shows only when the program runs.
fn obstacle(marks: &Marks, source: &Source) -> Option<Rejection> {
    let always_crashes = marks.cases().all(|case| case.verdict == Verdict::Crashed);
    let failure = marks.counterexample.as_ref().filter(|_| always_crashes)?;
    build::behind_crashes(source, &marks.compiler, &failure.run.stderr)
}

/// A panic names the file and line at which it happened.
fn has_stopped_at(attempt: &Attempt, OpenHole { file, line, .. }: &OpenHole) -> bool {
    let said = attempt.run.stderr.replace('\\', "/");
    attempt.verdict == Verdict::Crashed && said.contains(&format!("{file}:{line}:"))
}

/// The failure to show. A fault of logic is preferred to one of form, and then the simplest.
fn most_telling(attempts: &[Attempt]) -> Option<&Attempt> {
    let failures = attempts
        .iter()
        .filter(|attempt| attempt.verdict != Verdict::Accepted);
    failures.min_by_key(|attempt| {
        let question = &attempt.question;
        (
            attempt.verdict.is_right(),
            attempt.mismatch.filter(|&it| it != Mismatch::RunTogether),
            attempt.is_coincidence,
            question.level,
            question.input.len(),
        )
    })
}
