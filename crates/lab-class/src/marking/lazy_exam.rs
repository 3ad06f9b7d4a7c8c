//! An exam that is set only when it is needed.
//!
//! Generating and answering the large cases takes time and memory. That is wasted on a topic that
//! nobody has chosen, or whose results are all in the cache.

use std::sync::OnceLock;

use lab_course::{CourseSettings, Exercise, Failure};
use lab_judge::{Exam, Problem};

/// The exam of one problem in a course.
#[derive(Debug)]
pub struct LazyExam<'a> {
    problem: Problem,
    course: &'a CourseSettings,
    exam: OnceLock<Result<Exam, Failure>>,
}

impl<'a> LazyExam<'a> {
    /// If the instructor wrote any part of it, it is set now, so that a mistake is reported before
    /// anyone is graded.
    pub fn new(problem: Problem, course: &'a CourseSettings) -> Result<LazyExam<'a>, Failure> {
        let exercise = &problem.exercise;
        let is_by_instructor = exercise.folder().is_some()
            || exercise.extra_cases().is_some()
            || course.keys.contains_key(exercise.name());
        let exam = LazyExam {
            problem,
            course,
            exam: OnceLock::new(),
        };
        if is_by_instructor {
            exam.get()?;
        }
        Ok(exam)
    }

    /// What is probably wrong with an instructor's problem.
    pub fn doubts(&self) -> Result<Vec<Failure>, Failure> {
        match self.exercise().folder() {
            Some(_) => self.get()?.doubts(),
            None => Ok(Vec::new()),
        }
    }

    pub(super) fn get(&self) -> Result<&Exam, Failure> {
        let set = || Exam::for_course(self.problem.clone(), self.course);
        self.exam.get_or_init(set).as_ref().map_err(Failure::clone)
    }

    pub(super) fn exercise(&self) -> &Exercise {
        &self.problem.exercise
    }

    pub(super) fn topic(&self) -> &str {
        self.problem.name()
    }
}
