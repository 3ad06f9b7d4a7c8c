//! Runs a student's programs to collect the data for their report.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::{CourseSettings, Failure, Language, Limits, ProblemFolder, ReportRules, TextFile};
use lab_judge::{Attempt, Builder, Built, Exam, Problem, Steps};
use lab_kit::{Lang, text};
use lab_report::{Attempted, Notes, Solution, Subject};
use rayon::prelude::*;

use super::own_program::OwnProgram;
use super::{attempts, reference};
use crate::paths::{folder_of, is_same};
use crate::student::{Check, TopicWork};
use crate::{Installation, OnProgress};

const EXTRA_INPUTS: usize = 3;

/// A file beside the program, with the input that its steps are shown on.
const STEPS_INPUT: &str = "steps.in";

/// What a student's report is made from.
#[derive(Debug)]
pub struct StudentSubjects {
    /// One for each chapter.
    pub subjects: Vec<Subject>,
    /// The student's notes on the report as a whole.
    pub notes: Notes,
}

struct Student<'a> {
    check: &'a Check<'a>,
    /// The folder that all their files are in.
    root: &'a Path,
    rules: &'a ReportRules,
    lang: Lang,
}

/// Sorts `all` by lesson, then removes and returns the topics that are not started. If no topic is
/// started, all are kept.
pub fn leave_out_unstarted(all: &mut Vec<TopicWork>) -> Vec<TopicWork> {
    all.sort_by_key(|work| work.exercise().lesson());
    let is_begun = |work: &TopicWork| work.is_started() || work.trouble.is_some();
    let is_any_begun = all.iter().any(is_begun);
    let unstarted = all.extract_if(.., |work| is_any_begun && !is_begun(work));
    unstarted.collect()
}

/// Cuts each problem down to what students get. This matters where the instructor's own folders are
/// at hand, since a report quotes the inputs on which a program fails.
pub fn leave_out_secrets(cardlab: &Installation, all: &mut [TopicWork]) -> Result<(), Failure> {
    let builder = Arc::new(Builder::new(cardlab.build_settings(Limits::USUAL)));
    for TopicWork { problem, .. } in all {
        let exercise = &problem.exercise;
        let Some(folder) = exercise.folder().or(exercise.extra_cases()) else {
            continue;
        };
        if folder.solution.is_some() || folder.cases()?.iter().any(|case| !case.is_public) {
            let exam = Exam::new(
                problem.clone(),
                Check::USUAL_SEED,
                CourseSettings::USUAL_CREDIT,
            )?;
            let answers = exam.public_questions().map(|it| (&*it.name, &*it.expected));
            let exercise = exercise.as_handed_out(&answers.collect())?;
            match exercise.folder() {
                Some(_) => *problem = Problem::in_folder(exercise, &builder),
                None => problem.exercise = exercise,
            }
        }
    }
    Ok(())
}

/// Adds the figures of the reference solutions, for comparison.
pub fn add_reference_figures(
    subjects: &mut [Subject],
    all: &[TopicWork],
    lang: Lang,
) -> Result<(), Failure> {
    let pairs = subjects.par_iter_mut().zip(all);
    pairs.try_for_each(|(subject, work)| {
        subject.expected = reference::expected(&work.problem, lang)?;
        Ok(())
    })
}

/// Grades and runs `all` the work that was found at `path`.
pub fn student_subjects(
    check: &Check,
    (path, all): (&Path, &[TopicWork]),
    rules: &ReportRules,
    lang: Lang,
    on_progress: OnProgress,
) -> Result<StudentSubjects, Failure> {
    let root = check.folder.map_or(folder_of(path), |folder| &folder.root);
    let student = Student {
        check,
        root,
        rules,
        lang,
    };
    // Notes that lie beside a program are about that program.
    let mut notes = Notes::default();
    if all.iter().all(|work| !is_same(student.home(work), root)) {
        let given = Lang::ALL.map(|lang| rules.first_notes(lang));
        notes = student.notes(root, given.iter().flatten())?;
    }
    check.announce(all, on_progress);
    let subject = |work: &TopicWork| {
        Ok(Subject {
            work: Solution::Student(student.attempt(work)?.into()),
            expected: None,
            exercise: work.exercise().clone(),
        })
    };
    let subjects = all
        .par_iter()
        .map(subject)
        .collect::<Result<_, Failure>>()?;
    Ok(StudentSubjects { subjects, notes })
}

impl Student<'_> {
    fn attempt(&self, work: &TopicWork) -> Result<Attempted, Failure> {
        let notes = match work.path {
            Some(_) => {
                let [en, zh] = Lang::ALL.map(|lang| work.exercise().first_notes(lang));
                self.notes(self.home(work), [&en?, &zh?])?
            }
            None => Notes::default(),
        };
        let cases = work
            .exercise()
            .folder()
            .map(ProblemFolder::cases)
            .transpose()?;
        if self.check.folder.is_none() && cases.is_some_and(|all| all.is_empty()) {
            let why = Failure::from(text!(
                "a student's report shows only public cases, and this problem has none",
                "学生的报告只展示公开的测试用例，而本题没有公开的用例",
            ));
            return Err(why.in_file(work.name()));
        }
        let (graded, built) = self.check.grade_and_keep(work)?;
        let mut attempted = Attempted {
            source: work.source.clone(),
            graded,
            runs: Vec::new(),
            recordings: Vec::new(),
            cost: None,
            compile_command: None,
            warnings: Vec::new(),
            game: None,
            steps: None,
            notes,
        };
        if let (Some(source), Some(built)) = (&work.source, &built) {
            let exam = self.check.exam(work)?;
            let program = OwnProgram {
                builder: &self.check.builder,
                work,
                exam,
                source,
                built,
            };
            attempted.game = self.game(work, built)?;
            let (shown, steps) = rayon::join(
                || program.show(self.runs(exam, built)?, self.root, &mut attempted),
                || self.steps(work, built),
            );
            shown?;
            match steps? {
                Some((_, Steps { all, notice, .. })) if all.is_empty() => {
                    let notice = notice.unwrap_or_default();
                    let why = text!(
                        "the figure of the structure is left out. {notice}",
                        "报告中没有数据结构的示意图。{notice}",
                    );
                    attempted
                        .warnings
                        .push(Failure::from(why).in_file(work.name()));
                }
                steps => attempted.steps = steps,
            }
        }
        Ok(attempted)
    }

    /// Loads the notes in `folder`. `given` are the templates that `start` may have written there.
    fn notes<'b>(
        &self,
        folder: &Path,
        given: impl IntoIterator<Item = &'b TextFile>,
    ) -> Result<Notes, Failure> {
        let given = given.into_iter().map(|file| &file.text).join("");
        Notes::load(folder, self.root, &given, self.rules, self.lang)
    }

    /// The example, and then inputs that no other student has.
    fn runs(&self, exam: &Exam, built: &Built) -> Result<Vec<Attempt>, Failure> {
        let id = self.check.folder.map_or("", |folder| &folder.lab.id);
        let seed = crc32fast::hash(format!("{id} {}", exam.topic()).as_bytes());
        let extra = exam.extra_questions(seed.into(), EXTRA_INPUTS)?;
        attempts(built, [exam.example().clone()].into_iter().chain(extra))
    }

    /// The input, and how the program's own structure changes on it. `None` if findings are off.
    fn steps(&self, work: &TopicWork, built: &Built) -> Result<Option<(String, Steps)>, Failure> {
        if !self.check.looks_for_findings() {
            return Ok(None);
        }
        let own = self.home(work).join(STEPS_INPUT);
        let question = match own.is_file() {
            true => self.check.question_in(&own, work, built)?,
            false => self.check.exam(work)?.example().clone(),
        };
        let steps = self.check.steps(work, built, &question, self.lang)?;
        Ok(Some((question.input.to_string(), steps)))
    }

    /// Only a Rust starter's `play` asks the questions that our script answers.
    fn game(&self, work: &TopicWork, built: &Built) -> Result<Option<String>, Failure> {
        if built.language != Language::Rust {
            return Ok(None);
        }
        // A program made from our starter introduces itself with the topic's name.
        let version = built.run_command(&["--version".to_owned()], "")?.stdout;
        if version.split_whitespace().next() != Some(work.name()) {
            return Ok(None);
        }
        let game = work.exercise().pictured_game(self.lang)?;
        let run = built.run_command(&game.check.args, &lab_kit::decode(&game.input))?;
        Ok(run.ending.is_success().then_some(run.stdout))
    }

    /// The folder that contains a program and its notes.
    fn home<'b>(&'b self, work: &'b TopicWork) -> &'b Path {
        work.home().unwrap_or(self.root)
    }
}
