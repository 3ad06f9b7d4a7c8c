//! The problems and paths that every command needs.

use std::path::PathBuf;

use itertools::Itertools;
use lab_class::LazyExam;
use lab_course::{CourseSettings, Exercise, Failure, FindingRules, Limits};
use lab_judge::{BuildSettings, Exam, Problem};
use rayon::prelude::*;

/// The problems, files and places of the `cardlab` that is running.
#[derive(Debug, Clone)]
pub struct Installation {
    /// Every problem, in the order of the report's chapters.
    pub problems: Vec<Problem>,
    /// The folders and files that the instructor's own problems were read from.
    pub problem_paths: Vec<PathBuf>,
    /// The files of our workspace by path, from which Rust programs get their libraries.
    pub workspace: &'static [(&'static str, &'static [u8])],
    /// The folder for files that can be generated again.
    pub cache: PathBuf,
    /// Wherever answers could be found. No program that is graded may read these.
    pub answers: Vec<PathBuf>,
    /// Whether the user has turned findings off, whatever a course says.
    pub skips_findings: bool,
    /// The command that the user types to run `cardlab`, for messages that suggest a command.
    pub command: &'static str,
}

impl Installation {
    /// The files of each problem.
    pub fn exercises(&self) -> Vec<Exercise> {
        let problems = self.problems.iter();
        problems.map(|problem| problem.exercise.clone()).collect()
    }

    /// The problems that have these `names`, in that order. If `names` is empty, returns every
    /// problem.
    pub fn chosen<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
        let names = names.into_iter().unique().collect_vec();
        if names.is_empty() {
            return self.problems.clone();
        }
        let find = |name| self.problems.iter().find(|it| it.name() == name);
        names.into_iter().filter_map(find).cloned().collect()
    }

    /// The exams of the course's topics, or of every problem if it names none.
    pub fn exams(&self, course: &CourseSettings) -> Result<Vec<Exam>, Failure> {
        let problems = self.problems_of(course).into_par_iter();
        problems.map(|it| Exam::for_course(it, course)).collect()
    }

    /// The same exams, for grading a class.
    pub(crate) fn lazy_exams<'a>(
        &self,
        course: &'a CourseSettings,
    ) -> Result<Vec<LazyExam<'a>>, Failure> {
        let problems = self.problems_of(course).into_par_iter();
        problems.map(|it| LazyExam::new(it, course)).collect()
    }

    fn problems_of(&self, course: &CourseSettings) -> Vec<Problem> {
        self.chosen(course.topics.iter().map(|(name, _)| name.as_str()))
    }

    /// What to do about findings, in a `course` or outside one.
    pub(crate) fn finding_rules(&self, course: Option<&CourseSettings>) -> FindingRules {
        let mut rules = course.map(|it| it.findings.clone()).unwrap_or_default();
        // A user's own setting must not change marks.
        rules.is_on &= !self.skips_findings || !rules.deductions.is_empty();
        rules
    }

    /// How to build programs under these `limits`, confined where the system allows.
    pub(crate) fn build_settings(&self, limits: Limits) -> BuildSettings {
        BuildSettings {
            limits,
            hidden: [&self.answers[..], &self.problem_paths].concat(),
            ..BuildSettings::new(self.workspace, self.cache.clone())
        }
    }
}
