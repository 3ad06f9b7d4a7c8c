//! Running a program on one input of the student's own.

use std::borrow::Cow;
use std::path::Path;

use lab_course::{Failure, disk};
use lab_judge::{
    Attempt, Built, Exam, Graded, Problem, Protocol, Question, Reading, Remark, Source, Steps,
};
use lab_kit::{Lang, Text, text};
use regex::{Captures, Regex};

use super::{Check, TopicWork};
use crate::OnProgress;

const LARGEST_INPUT_MIB: u64 = 8;

/// The outcome of running a program on one input.
#[derive(Debug)]
pub enum Replay {
    /// The input is invalid, for this reason.
    InvalidInput(Text<String>),
    /// The program could not be built.
    Unbuilt(Graded),
    /// The problem has no answer for this input, for this reason. Its steps can still be shown.
    Unanswered(Box<Question>, Box<Built>, Failure),
    /// This program ran, under its own protocol if one was learned.
    Ran(Box<Attempt>, Box<Built>),
}

impl Check<'_> {
    /// Runs `source`, which is the program of `work`. `input` is the name of a file, or else the
    /// input itself with `/` for a line break. It is read in the program's own protocol if it
    /// fits that, and else in the assignment's form. With no `input`, the example is used.
    pub fn replay(
        &self,
        work: &TopicWork,
        source: &Source,
        input: Option<&str>,
        on_progress: OnProgress,
    ) -> Result<Replay, Failure> {
        let texts = input.map(texts).transpose()?;
        let exam = self.exam(work)?;
        self.announce([work], on_progress);
        let mut built = match exam.build(&self.builder, source) {
            Ok(built) => built,
            Err(unbuilt) => {
                return Ok(Replay::Unbuilt(Graded {
                    topic: work.name().to_owned(),
                    source: None,
                    outcome: unbuilt.into(),
                }));
            }
        };
        exam.learn(&self.builder, &mut built, source)?;
        let protocol = built.protocol.as_deref();
        let question = match texts
            .map(|it| read(&work.problem, protocol, &it))
            .transpose()?
        {
            Some(Reading::Valid(clean)) => match exam.question("input", clean.clone()) {
                Ok(question) => question,
                Err(why) => {
                    let question = without_answer(exam, clean).into();
                    return Ok(Replay::Unanswered(question, built.into(), why));
                }
            },
            Some(Reading::Invalid(why)) => return Ok(Replay::InvalidInput(why)),
            None => exam.example().clone(),
        };
        let attempt = Attempt::make(&built, question, 0)?;
        Ok(Replay::Ran(attempt.into(), built.into()))
    }

    /// What to tell the student about that run, with its findings.
    pub fn explain(
        &self,
        work: &TopicWork,
        built: &Built,
        run: &Attempt,
        lang: Lang,
    ) -> Result<Vec<Remark>, Failure> {
        match &work.source {
            Some(source) => {
                (self.exam(work)?).examine_run(&self.builder, (source, built), run, lang)
            }
            None => Ok(run.remarks(lang)),
        }
    }

    /// Whether programs are built a second time, with checks, when nobody has asked for it.
    pub(crate) fn looks_for_findings(&self) -> bool {
        self.builder.settings().findings.is_on
    }

    /// How the linked structure of `built`, which is the program of `work`, changes as it answers
    /// `question`. If that cannot be shown, there are no steps, and their notice says why.
    pub fn steps(
        &self,
        work: &TopicWork,
        built: &Built,
        question: &Question,
        lang: Lang,
    ) -> Result<Steps, Failure> {
        match &work.source {
            Some(source) => {
                (self.exam(work)?).steps(&self.builder, (source, built), question, lang)
            }
            None => Ok(Steps::default()),
        }
    }

    /// The question in the file at `path`, which is read as `replay` reads it. It has no answer.
    pub(crate) fn question_in(
        &self,
        path: &Path,
        work: &TopicWork,
        built: &Built,
    ) -> Result<Question, Failure> {
        let text = disk::read_at_most(path, LARGEST_INPUT_MIB)?;
        match read(&work.problem, built.protocol.as_deref(), &[text])? {
            Reading::Valid(clean) => Ok(without_answer(self.exam(work)?, clean)),
            Reading::Invalid(Text { en, zh }) => {
                let path = path.display();
                Err(text!("{path}: {en}", "{path}：{zh}").into())
            }
        }
    }
}

/// Steps need no answer, and a problem that is handed out has no solution to give one.
fn without_answer(exam: &Exam, input: String) -> Question {
    Question {
        input: input.into(),
        expected: "".into(),
        ..exam.example().clone()
    }
}

/// The texts that `input` may stand for, the most likely first.
fn texts(input: &str) -> Result<Vec<Vec<u8>>, Failure> {
    let path = Path::new(input);
    if path.is_file() {
        return Ok(vec![disk::read_at_most(path, LARGEST_INPUT_MIB)?]);
    }
    // No valid input ends in a file extension, so the user meant a file.
    let ending = path.extension().map(|it| it.as_encoded_bytes());
    if ending.is_some_and(|it| !it.is_empty() && it.iter().all(u8::is_ascii_alphabetic)) {
        return Err(text!("{input} does not exist", "{input} 不存在").into());
    }
    // `1000/3/7` may be three lines, a date or a division, and only the problem can tell which.
    let texts = [
        input.replace(" / ", "/").replace('/', "\n"),
        with_dates_kept(input).into_owned(),
        input.replace(" / ", "\n"),
        input.to_owned(),
    ];
    Ok(texts.map(String::into_bytes).to_vec())
}

/// The first of the `texts` that is valid. If there is none, the fault of the likeliest.
fn read(
    Problem { examiner, .. }: &Problem,
    protocol: Option<&Protocol>,
    texts: &[Vec<u8>],
) -> Result<Reading, Failure> {
    let in_own_order = protocol.into_iter().flat_map(|protocol| {
        let texts = texts.iter().map(|it| disk::as_text(it));
        let inputs = texts.flat_map(|it| protocol.inputs_for(&it));
        inputs.map(String::into_bytes)
    });
    for text in in_own_order.chain(texts.iter().cloned()) {
        if let valid @ Reading::Valid(_) = examiner.clean(&text)? {
            return Ok(valid);
        }
    }
    // The second text has its dates intact, so its fault is the user's and not ours.
    examiner.clean(texts.get(1).unwrap_or(&texts[0]))
}

/// `input` with a line break for each `/` that is not inside a date.
fn with_dates_kept(input: &str) -> Cow<'_, str> {
    let date_or_slash = Regex::new(r"\b\d{4}/\d{1,2}/\d{1,2}\b|/").expect("the pattern is valid");
    date_or_slash.replace_all(input, |found: &Captures| match &found[0] {
        "/" => "\n".to_owned(),
        date => date.to_owned(),
    })
}
