//! Converts verdicts to points.

use std::sync::Arc;
use std::time::Duration;

use lab_course::{Failure, Level};

use crate::{
    Attempt, Built, Diagnosis, Exam, Habit, Language, OpenHole, Protocol, Question, ReviewFlag,
    Verdict,
};

/// A case whose input and answer are longer than this is too slow for a checked build.
const LONGEST_SHORT_CASE_BYTES: usize = 20 << 10;

/// All that was found out about a program that ran.
#[derive(Debug, Clone)]
pub struct Marks {
    /// The language that it was compiled as.
    pub language: Language,
    /// The compiler and its version.
    pub compiler: String,
    /// The non-standard habits that had to be tolerated.
    pub habits: Vec<Habit>,
    /// How it reads and prints, if that has been learned and is not as the assignment asks.
    pub protocol: Option<Arc<Protocol>>,
    /// Why the keys that are written in its source were of no use.
    pub keys_fault: Option<Failure>,
    /// The result of each stage, the easiest first.
    pub stages: Vec<StageMark>,
    /// The runs of the short cases, with which the findings compare their own runs.
    pub(crate) short_attempts: Vec<Attempt>,
    /// The simplest failure that was found.
    pub counterexample: Option<Attempt>,
    /// Why the program fails, as far as that is known.
    pub diagnosis: Diagnosis,
    /// The faults that were traced to a line. Empty until [`Exam::examine`] has looked.
    pub findings: crate::Findings,
    /// What was seen of its linked structures. Empty until then, too.
    pub structures: crate::Structures,
    /// The first hole of the starter that is still open, if one has stopped the program.
    pub open_hole: Option<OpenHole>,
    /// What an instructor should know.
    pub flags: Vec<ReviewFlag>,
}

/// The result of one stage.
#[derive(Debug, Clone)]
pub struct StageMark {
    /// Which stage.
    pub level: Level,
    /// The points earned.
    pub score: f64,
    /// The points that it is worth.
    pub max: f64,
    /// Each of its cases.
    pub cases: Vec<CaseMark>,
}

/// The result of one case.
#[derive(Debug, Clone)]
pub struct CaseMark {
    /// The case's name.
    pub name: String,
    /// Its verdict.
    pub verdict: Verdict,
    /// The CPU time, or `None` if grading stopped before this case.
    pub cpu: Option<Duration>,
}

impl Marks {
    /// Computes the marks from `attempts`, which may cover only some of the questions of `exam`.
    pub(crate) fn new(exam: &Exam, built: &Built, attempts: &[Attempt]) -> Marks {
        let credit = |case: &CaseMark| match case.verdict {
            Verdict::Accepted => 1.0,
            Verdict::Presentation => exam.presentation_credit,
            _ => 0.0,
        };
        let case_mark = |question: &Question| {
            let attempt = attempts.iter().find(|made| made.is_at(question));
            CaseMark {
                name: question.name.clone(),
                verdict: attempt.map_or(Verdict::NotRun, |made| made.verdict),
                cpu: attempt.map(|made| made.run.cpu),
            }
        };
        let mut stages = Vec::new();
        for (&level, stage) in exam.exercise().stages() {
            let questions = exam.questions.iter().filter(|it| it.level == level);
            let cases: Vec<CaseMark> = questions.map(case_mark).collect();
            let max = f64::from(stage.points);
            let share = cases.iter().map(credit).sum::<f64>() / cases.len() as f64;
            stages.push(StageMark {
                level,
                score: rounded(max * share),
                max,
                cases,
            });
        }
        let mut habits = built.habits.clone();
        if attempts.iter().any(|made| made.has_waited_for_a_key) {
            habits.push(Habit::WaitsAtEnd);
        }
        let is_short = |made: &&Attempt| {
            made.question.input.len() + made.question.expected.len() <= LONGEST_SHORT_CASE_BYTES
        };
        Marks {
            language: built.language,
            compiler: built.compiler.clone(),
            habits,
            protocol: built.protocol.clone(),
            keys_fault: None,
            stages,
            short_attempts: attempts.iter().filter(is_short).cloned().collect(),
            counterexample: None,
            diagnosis: Diagnosis::default(),
            findings: crate::Findings::default(),
            structures: crate::Structures::default(),
            open_hole: None,
            flags: Vec::new(),
        }
    }

    /// The verdict of the failure that is shown.
    pub fn verdict(&self) -> Verdict {
        (self.counterexample.as_ref()).map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    /// The sum of the stages' scores, as they are shown, less any deduction for findings.
    pub fn score(&self) -> f64 {
        let sum: f64 = self.stages.iter().map(|stage| stage.score).sum();
        rounded(sum - self.findings.deduction)
    }

    /// Every case of every stage.
    pub fn cases(&self) -> impl Iterator<Item = &CaseMark> {
        self.stages.iter().flat_map(|stage| &stage.cases)
    }
}

/// Rounds to a tenth of a point.
pub fn rounded(points: f64) -> f64 {
    (points * 10.0).round() / 10.0
}
