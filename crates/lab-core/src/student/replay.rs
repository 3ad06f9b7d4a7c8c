//! Running a program on one input of the student's own.

use std::borrow::Cow;
use std::path::Path;

use lab_course::{Failure, disk};
use lab_judge::{Attempt, Graded, Problem, Reading, Source};
use lab_kit::{Text, text};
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
    /// The program ran.
    Ran(Attempt),
}

impl Check<'_> {
    /// Runs `source`, which is the program of `work`. `input` is the name of a file, or else the
    /// input itself with `/` for a line break.
    pub fn replay(
        &self,
        work: &TopicWork,
        source: &Source,
        input: &str,
        on_progress: OnProgress,
    ) -> Result<Replay, Failure> {
        let input = match read(&work.problem, input)? {
            Reading::Valid(clean) => clean,
            Reading::Invalid(why) => return Ok(Replay::InvalidInput(why)),
        };
        let exam = self.exam(work)?;
        let question = exam.question("input", input)?;
        self.announce([work], on_progress);
        Ok(match exam.build(&self.builder, source) {
            Ok(built) => Replay::Ran(Attempt::make(&built, question, 0)?),
            Err(unbuilt) => Replay::Unbuilt(Graded {
                topic: work.name().to_owned(),
                source: None,
                outcome: unbuilt.into(),
            }),
        })
    }
}

fn read(Problem { examiner, .. }: &Problem, input: &str) -> Result<Reading, Failure> {
    let path = Path::new(input);
    if path.is_file() {
        return examiner.clean(&disk::read_at_most(path, LARGEST_INPUT_MIB)?);
    }
    // No valid input ends in a file extension, so the user meant a file.
    let ending = path.extension().map(|it| it.as_encoded_bytes());
    if ending.is_some_and(|ending| ending.iter().all(u8::is_ascii_alphabetic)) {
        return Err(text!("{input} does not exist", "{input} 不存在").into());
    }
    // `1000/3/7` may be three lines or a date, and only the problem can tell which.
    match examiner.clean(input.replace('/', "\n").as_bytes())? {
        Reading::Invalid(_) => examiner.clean(with_dates_kept(input).as_bytes()),
        valid => Ok(valid),
    }
}

/// `input` with a line break for each `/` that is not inside a date.
fn with_dates_kept(input: &str) -> Cow<'_, str> {
    let date_or_slash = Regex::new(r"\b\d{4}/\d{1,2}/\d{1,2}\b|/").expect("the pattern is valid");
    date_or_slash.replace_all(input, |found: &Captures| match &found[0] {
        "/" => "\n".to_owned(),
        date => date.to_owned(),
    })
}
