//! The cases of one topic, with their answers.

use std::sync::Arc;

use lab_cards::Random;
use lab_course::{CourseSettings, DataFiles, Exercise, Failure, Level};
use lab_kit::course::Scale;
use lab_kit::{Lang, text};

use crate::protocol::Learning;
use crate::{Checker, GivenCase, Likeness, Problem};

/// The longest input that counts as tiny when a problem cannot measure its work.
const TINY_BYTES: usize = 200;

/// Everything that is needed to grade programs on one problem. It may be shared between threads.
#[derive(Debug)]
pub struct Exam {
    pub(super) problem: Problem,
    /// The share of a case's points that `presentation` earns.
    pub(super) presentation_credit: f64,
    /// Sorted by stage, and within a stage by the input's length.
    pub(super) questions: Vec<Question>,
    /// The names of the cases that students may see before they hand in.
    public: Vec<String>,
    pub(crate) learning: Learning,
}

/// An input and its answer.
#[derive(Debug, Clone)]
pub struct Question {
    /// The case's name. An input that was made from a case keeps it.
    pub name: String,
    /// The stage that it counts in.
    pub level: Level,
    /// How large it is.
    pub scale: Scale,
    /// Standard input.
    pub input: Arc<str>,
    /// The files that the program finds, and those that it must write.
    pub files: DataFiles,
    /// A right output, followed by the files to write.
    pub expected: Arc<str>,
    /// What decides whether another output is right.
    pub checker: Arc<dyn Checker>,
}

impl Question {
    /// How close `output` is to being right.
    pub fn check(&self, output: &str) -> Result<Likeness, Failure> {
        self.checker.check(&self.input, &self.expected, output)
    }

    /// Whether it is one of the cases that depend on the seed. Those are numbered within their
    /// stage, as `large-2` is.
    pub fn is_random(&self) -> bool {
        let stage = format!("{}-", self.level.label(Lang::En));
        let rest = self.name.strip_prefix(&stage);
        rest.is_some_and(|rest| rest.parse::<usize>().is_ok())
    }
}

impl Exam {
    /// Collects the problem's own cases, the extreme cases, and those that `seed` generates.
    pub fn new(problem: Problem, seed: u64, presentation_credit: f64) -> Result<Exam, Failure> {
        let cases = [problem.examiner.given_cases()?, problem.extra_cases()?].concat();
        let public = cases.iter().filter(|case| case.is_public);
        let mut exam = Exam {
            public: public.map(|case| case.name.clone()).collect(),
            problem,
            presentation_credit,
            questions: Vec::new(),
            learning: Learning::default(),
        };
        let in_topic = |failure: Failure| failure.in_file(exam.topic());
        let given = exam.given(cases).map_err(in_topic)?;
        let generated = exam.generated(seed).map_err(in_topic)?;
        exam.questions = [given, generated].concat();
        if exam.questions.is_empty() {
            let why = text!(
                "a problem needs at least one case, such as cases/1.in",
                "一道题至少要有一个测试用例，如 cases/1.in"
            );
            return Err(Failure::from(why).in_file(exam.topic()));
        }
        exam.questions
            .sort_by_key(|question| (question.level, question.input.len()));
        exam.problem.examiner.verify(&exam.questions)?;
        Ok(exam)
    }

    /// The exam that `course` sets on `problem`.
    pub fn for_course(problem: Problem, course: &CourseSettings) -> Result<Exam, Failure> {
        Exam::new(problem, course.seed, course.presentation_credit)?.learning_as(course)
    }

    /// The problem that this exam tests.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// That problem's files.
    pub fn exercise(&self) -> &Exercise {
        &self.problem.exercise
    }

    /// That problem's name.
    pub fn topic(&self) -> &str {
        self.problem.name()
    }

    /// Every case, in the order in which they are run.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Makes a question that is not one of the cases, from a valid input in its clean form.
    pub fn question(&self, name: &str, input: String) -> Result<Question, Failure> {
        let answer = self.problem.examiner.answer(&input);
        self.answered(GivenCase {
            name: name.to_owned(),
            input,
            files: self.problem.examiner.data_files(),
            answer: answer.map_err(|failure| failure.in_file(name))?,
            level: None,
            is_public: false,
        })
    }

    fn answered(&self, case: GivenCase) -> Result<Question, Failure> {
        let scale = self.problem.examiner.scale(&case.input)?;
        let last = self.exercise().stages().keys().copied().max();
        Ok(Question {
            name: case.name,
            level: (case.level.or(self.level(scale)).or(last)).unwrap_or(Level::Basic),
            scale,
            input: case.input.into(),
            checker: self.problem.examiner.checker(&case.files),
            files: case.files,
            expected: case.answer.into(),
        })
    }

    /// Generates `count` questions that are not among the cases, and are small enough to print.
    /// A problem that cannot generate inputs gives none.
    pub fn extra_questions(&self, seed: u64, count: usize) -> Result<Vec<Question>, Failure> {
        let (examiner, mut random) = (&self.problem.examiner, Random::new(seed));
        let usual = self.example().scale;
        let mut questions = Vec::new();
        for number in 0..count {
            // From the example's size to twice that.
            let size = usual.size + usual.size * number / count;
            if let Some(input) = examiner.generate(&mut random, Scale { size, ..usual })? {
                questions.push(self.question(&format!("extra-{}", number + 1), input)?);
            }
        }
        Ok(questions)
    }

    /// The cases that students may see before they hand in.
    pub fn public_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions
            .iter()
            .filter(|it| self.public.contains(&it.name))
    }

    /// The assignment's example. If no case is public, this is a secret one.
    pub fn example(&self) -> &Question {
        let named = self.questions.iter().find(|it| it.name == "example");
        (named.or(self.public_questions().next())).unwrap_or(&self.questions[0])
    }

    /// Whether `question` would fit the first stage.
    pub(crate) fn is_small(&self, question: &Question) -> bool {
        self.level(question.scale) == Some(Level::Basic)
    }

    /// Whether even a slow method answers `question` at once, so that running out of time on it
    /// means an endless loop.
    pub(crate) fn is_tiny(&self, question: &Question) -> bool {
        self.is_small(question) && (self.is_quick(question) || question.input.len() <= TINY_BYTES)
    }

    /// Whether a program's behaviour on `question` can be compared with a known mistake's.
    pub(super) fn is_evidence(&self, question: &Question) -> bool {
        self.is_small(question) || self.problem.examiner.can_behave_at_any_size()
    }

    /// Whether a sound program needs only a small part of the time limit for `question`.
    pub(crate) fn is_quick(&self, question: &Question) -> bool {
        question.level != Level::Large && self.problem.examiner.can_measure_work()
    }

    /// The first stage whose bounds allow a problem of this scale.
    fn level(&self, scale: Scale) -> Option<Level> {
        let mut stages = self.exercise().stages().iter();
        stages.find_map(|(&level, stage)| scale.fits(stage.bounds).then_some(level))
    }

    fn given(&self, cases: Vec<GivenCase>) -> Result<Vec<Question>, Failure> {
        let mut questions = Vec::new();
        for case in cases {
            let (name, has_level) = (case.name.clone(), case.level.is_some());
            let question = self.answered(case)?;
            if !has_level && self.level(question.scale).is_none() {
                return Err(Failure::from(text!(
                    "the case `{name}` is beyond the bounds of every stage",
                    "测试用例“{name}”超出了各档的数据范围",
                )));
            }
            questions.push(question);
        }
        Ok(questions)
    }

    /// Each stage's extreme cases, which are always the same, and its random ones.
    fn generated(&self, seed: u64) -> Result<Vec<Question>, Failure> {
        let mut random = Random::new(seed);
        let mut questions = Vec::new();
        for (&level, stage) in self.exercise().stages() {
            let mut inputs = self.problem.examiner.extremes(stage.bounds)?;
            for (number, &size) in (1..).zip(&stage.generated) {
                let scale = Scale {
                    size,
                    ..stage.bounds
                };
                let input = self.problem.examiner.generate(&mut random, scale)?;
                inputs.extend(input.map(|input| (usize::to_string(&number), input)));
            }
            for (name, input) in inputs {
                let name = format!("{}-{name}", level.label(Lang::En));
                questions.push(Question {
                    level,
                    ..self.question(&name, input)?
                });
            }
        }
        Ok(questions)
    }
}
