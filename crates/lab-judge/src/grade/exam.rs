//! The cases of one topic, with their answers.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lab_cards::Random;
use lab_course::{Case, CourseSettings, Exercise, Failure, Level, Stage};
use lab_kit::course::{Examiner, Mistake, Scale};
use lab_kit::suite::Kind;
use lab_kit::{Lang, text};

use crate::{Limits, Program, judge};

/// For the reference. Any case needs a small part of these.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 1 << 30,
    output: 256 << 20,
};

/// Everything that is needed to grade programs on one topic. It may be shared between threads.
#[derive(Debug)]
pub struct Exam {
    /// The share of a case's points that `presentation` earns.
    pub presentation_credit: f64,
    pub(super) topic: String,
    pub(super) stages: BTreeMap<Level, Stage>,
    /// By stage, and within a stage from the shortest.
    pub(super) questions: Vec<Question>,
    pub(super) examiner: Examiner,
    reference: Program,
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
    /// The right output.
    pub expected: Arc<str>,
}

impl Question {
    /// Whether it is one of the cases that depend on the seed. Those are numbered within their
    /// stage, as `large-2` is.
    pub fn is_random(&self) -> bool {
        let stage = format!("{}-", self.level.label(Lang::En));
        let rest = self.name.strip_prefix(&stage);
        rest.is_some_and(|rest| rest.parse::<usize>().is_ok())
    }
}

impl Exam {
    /// Sets the committed cases, the extreme ones, and those that `seed` generates. A `reference`
    /// that fails its own snapshots is refused, since its other answers could not be trusted.
    pub fn new(
        exercise: &Exercise,
        examiner: Examiner,
        reference: Program,
        seed: u64,
    ) -> Result<Exam, Failure> {
        let mut exam = Exam {
            presentation_credit: CourseSettings::USUAL_CREDIT,
            topic: exercise.name().to_owned(),
            stages: exercise.stages().clone(),
            questions: Vec::new(),
            examiner,
            reference,
        };
        let mut cases = exercise.cases(Lang::En)?;
        cases.retain(|case| case.check.kind == Kind::Case);
        let in_topic = |failure: Failure| failure.in_file(exercise.name());
        let committed = exam.committed(cases).map_err(in_topic)?;
        let generated = exam.generated(seed).map_err(in_topic)?;
        exam.questions = [committed, generated].concat();
        exam.questions
            .sort_by_key(|question| (question.level, question.input.len()));
        Ok(exam)
    }

    /// The topic's name.
    pub fn topic(&self) -> &str {
        &self.topic
    }

    /// The topic's catalogue.
    pub fn mistakes(&self) -> &'static [Mistake] {
        self.examiner.mistakes
    }

    /// Every case, in the order in which they are run.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// A question that is no case, from a valid input in its clean form.
    pub fn question(&self, name: &str, input: String) -> Result<Question, Failure> {
        let run = self.reference.run(&[], input.as_bytes(), LIMITS)?;
        if !run.ending.is_success() {
            let said = run.stderr;
            return Err(text!(
                "the reference solution fails on the input `{name}`\n{said}",
                "参考程序无法处理输入“{name}”\n{said}",
            )
            .into());
        }
        let scale = (self.examiner.scale)(&input);
        Ok(Question {
            name: name.to_owned(),
            level: self.level(scale).unwrap_or(Level::Large),
            scale,
            input: input.into(),
            expected: run.stdout.into(),
        })
    }

    /// `count` questions that are no cases, and are small enough to print.
    pub fn extra_questions(&self, seed: u64, count: usize) -> Result<Vec<Question>, Failure> {
        let mut random = Random::new(seed);
        let usual = self.example().scale;
        let question = |number: usize| {
            // From the example's size to twice that.
            let size = usual.size + usual.size * number / count;
            let input = (self.examiner.generate)(&mut random, Scale { size, ..usual });
            self.question(&format!("extra-{}", number + 1), input)
        };
        (0..count).map(question).collect()
    }

    /// The assignment's example.
    pub fn example(&self) -> &Question {
        let example = self
            .questions
            .iter()
            .find(|question| question.name == "example");
        example.unwrap_or(&self.questions[0])
    }

    /// Whether `question` would fit the first stage.
    pub(super) fn is_small(&self, question: &Question) -> bool {
        self.level(question.scale) == Some(Level::Basic)
    }

    /// The first stage whose bounds hold a problem of this scale.
    fn level(&self, scale: Scale) -> Option<Level> {
        let mut stages = self.stages.iter();
        stages.find_map(|(&level, stage)| scale.fits(stage.bounds).then_some(level))
    }

    fn committed(&self, cases: Vec<Case>) -> Result<Vec<Question>, Failure> {
        let mut questions = Vec::new();
        for result in judge(&self.reference, cases)? {
            let name = result.case.check.name.clone();
            if !result.has_passed() {
                return Err(text!(
                    "the reference solution fails its own snapshot `{name}`, so nothing is graded; `cardlab report` shows how",
                    "参考程序没有通过自己的快照“{name}”，因此不能评测；可用 cardlab report 查看详情",
                )
                .into());
            }
            let input = lab_kit::decode(&result.case.input);
            let scale = (self.examiner.scale)(&input);
            let level = self.level(scale).ok_or_else(|| {
                Failure::from(text!(
                    "the case `{name}` is beyond the bounds of every stage in course/topic.toml",
                    "测试用例“{name}”超出了 course/topic.toml 中各档的数据范围",
                ))
            })?;
            questions.push(Question {
                name,
                level,
                scale,
                input: input.into(),
                expected: result.case.expected.into(),
            });
        }
        Ok(questions)
    }

    /// Each stage's extreme cases, which are always the same, and its random ones.
    fn generated(&self, seed: u64) -> Result<Vec<Question>, Failure> {
        let mut random = Random::new(seed);
        let mut questions = Vec::new();
        for (&level, stage) in &self.stages {
            let mut inputs = Vec::new();
            for (name, input) in (self.examiner.extremes)(stage.bounds) {
                inputs.push((name.to_owned(), input));
            }
            for (number, &size) in (1..).zip(&stage.generated) {
                let scale = Scale {
                    size,
                    ..stage.bounds
                };
                let input = (self.examiner.generate)(&mut random, scale);
                inputs.push((usize::to_string(&number), input));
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
