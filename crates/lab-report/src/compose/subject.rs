//! What a report is made from.

use std::collections::BTreeMap;

use lab_course::{Exercise, Failure, Language, ReportRules};
use lab_judge::{Attempt, Cost, Exposure, Graded, Judged, Run, Session, Source, Steps, Verdict};
use lab_kit::Lang;
use lab_kit::course::{Study, Survey};

use crate::Notes;

/// The settings for the whole report.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    /// The school's rules.
    pub rules: &'a ReportRules,
    /// The language to write in.
    pub lang: Lang,
    /// Today, in words.
    pub date: &'a str,
    /// The author's name, which may be empty.
    pub name: &'a str,
    /// The author's student number, which may be empty.
    pub id: &'a str,
}

impl Request<'_> {
    /// A `value` of `[cover]` with its placeholders filled in. `titles` are those of the exercises.
    pub(crate) fn cover_value(&self, value: &str, titles: &[&str]) -> String {
        value
            .replace("{date}", self.date)
            .replace("{id}", self.id)
            .replace("{title}", &titles.join(self.lang.pick(", ", "、")))
            .replace("{name}", self.name)
    }
}

/// An exercise, and the runs that were made for its chapter.
#[derive(Debug)]
pub struct Subject {
    /// Its files.
    pub exercise: Exercise,
    /// What the reference solution does. `None` if it cannot trace and count its own work, or if
    /// a student has not asked for its figures.
    pub expected: Option<Expected>,
    /// The program that the chapter is about.
    pub work: Solution,
}

/// The runs of the reference that figures are drawn from. A run that failed is `None`.
#[derive(Debug)]
pub struct Expected {
    /// What `trace --json` printed for each of the exercise's figures.
    pub traces: Vec<Option<String>>,
    /// What was counted.
    pub study: Study,
    /// What else was measured.
    pub survey: Option<Survey>,
    /// The counts of each series of the study, and then of each line of the survey.
    pub counts: Option<Vec<Vec<u64>>>,
}

/// Whose program it is.
#[derive(Debug)]
pub enum Solution {
    /// A topic crate, whose chapter is written from its own prose.
    Reference(Tested),
    /// The one in a problem's folder.
    Instructor(Examined),
    /// A student's.
    Student(Box<Attempted>),
}

/// The results of testing the reference solution against its snapshots.
#[derive(Debug)]
pub struct Tested {
    /// One result for each of its checks.
    pub results: Vec<Judged>,
    /// The smallest input that exposes each known mistake.
    pub exposures: Vec<Exposure>,
    /// `None` if its chapter compares no methods, or a run failed.
    pub methods: Option<MethodRuns>,
    /// The JSON of each figure that the topic prints itself, by id. `None` if its run failed.
    pub printed: BTreeMap<String, Option<String>>,
}

/// The results of running a problem's own solution on its cases.
#[derive(Debug, Default)]
pub struct Examined {
    /// `None` if the problem has only its answers.
    pub source: Option<Source>,
    /// One for each case. Empty if there is no solution.
    pub runs: Vec<Attempt>,
    /// The smallest input that exposes each known mistake.
    pub exposures: Vec<Exposure>,
}

/// A topic's methods on one input.
#[derive(Debug)]
pub struct MethodRuns {
    /// The arguments with which the program printed that input.
    pub sample: String,
    /// For each method its name, the run that answered, and what `trace --json` printed.
    pub runs: Vec<(String, Run, String)>,
}

/// A student's program, whether or not it works.
#[derive(Debug)]
pub struct Attempted {
    /// `None` if there is none, or it cannot be read.
    pub source: Option<Source>,
    /// Its marks.
    pub graded: Graded,
    /// The example, and then any inputs that are this student's own. Empty if it cannot run.
    pub runs: Vec<OwnRun>,
    /// The title and the replay of each of the student's recordings.
    pub recordings: Vec<(String, Session)>,
    /// What it costs at growing sizes, if that could be measured.
    pub cost: Option<Cost>,
    /// For C and C++, a command that compiles it as it was written, if there is one.
    pub compile_command: Option<String>,
    /// What the student should know about the figures that are missing or doubtful.
    pub warnings: Vec<Failure>,
    /// What it printed in the scripted game, if it can play that.
    pub game: Option<String>,
    /// An input, and how the program's own linked structure changes on it, if that was seen.
    pub steps: Option<(String, Steps)>,
    /// What the student has written about it.
    pub notes: Notes,
}

/// One run of a student's program.
#[derive(Debug)]
pub struct OwnRun {
    /// The run as it was graded.
    pub attempt: Attempt,
    /// The same run at a terminal, if it could be made there.
    pub session: Option<Session>,
}

impl Subject {
    /// The exercise's references. Books on Rust are left out if the program is in another language.
    pub(super) fn books(&self) -> impl Iterator<Item = &String> {
        let is_rust = match &self.work {
            Solution::Reference(_) | Solution::Instructor(_) => true,
            Solution::Student(work) => work.source.iter().any(|it| it.language() == Language::Rust),
        };
        let all = self.exercise.references().iter();
        all.filter(move |book| is_rust || !book.contains(Language::Rust.name()))
    }
}

impl Solution {
    /// Whether nothing failed.
    pub fn has_passed(&self) -> bool {
        match self {
            Solution::Reference(tested) => tested.failures().next().is_none(),
            Solution::Instructor(examined) => examined.failures().next().is_none(),
            Solution::Student(attempted) => {
                let runs = attempted.runs.iter().map(|run| run.attempt.verdict);
                runs.chain([attempted.graded.verdict()])
                    .all(|it| it == Verdict::Accepted)
            }
        }
    }
}

impl Examined {
    /// The runs that did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &Attempt> {
        self.runs
            .iter()
            .filter(|run| run.verdict != Verdict::Accepted)
    }
}

impl Tested {
    /// The results that did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &Judged> {
        self.results.iter().filter(|result| !result.has_passed())
    }

    /// How many did pass.
    pub fn passed(&self) -> usize {
        self.results.len() - self.failures().count()
    }
}
