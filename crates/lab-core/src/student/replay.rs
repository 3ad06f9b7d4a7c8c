//! Running a program on one input of the student's own.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use lab_course::{Failure, disk};
use lab_judge::{Attempt, Graded, Problem, Protocol, Reading, Source};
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
    /// The program ran, under this protocol if one was learned.
    Ran(Box<Attempt>, Option<Arc<Protocol>>),
}

impl Check<'_> {
    /// Runs `source`, which is the program of `work`. `input` is the name of a file, or else the
    /// input itself with `/` for a line break. It is read in the program's own protocol if it
    /// fits that, and else in the assignment's form.
    pub fn replay(
        &self,
        work: &TopicWork,
        source: &Source,
        input: &str,
        on_progress: OnProgress,
    ) -> Result<Replay, Failure> {
        let texts = texts(input)?;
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
        exam.learn(&mut built, source)?;
        let input = match read(&work.problem, built.protocol.as_deref(), &texts)? {
            Reading::Valid(clean) => clean,
            Reading::Invalid(why) => return Ok(Replay::InvalidInput(why)),
        };
        let attempt = Attempt::make(&built, exam.question("input", input)?, 0)?;
        Ok(Replay::Ran(attempt.into(), built.protocol))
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
    // `1000/3/7` may be three lines or a date, and only the problem can tell which.
    let texts = [
        input.replace(" / ", "/").replace('/', "\n"),
        with_dates_kept(input).into_owned(),
    ];
    Ok(texts.map(String::into_bytes).to_vec())
}

/// The first of the `texts` that is valid. If there is none, the last one's fault.
fn read(
    Problem { examiner, .. }: &Problem,
    protocol: Option<&Protocol>,
    texts: &[Vec<u8>],
) -> Result<Reading, Failure> {
    let in_own_order = protocol.into_iter().flat_map(|protocol| {
        let inputs = texts
            .iter()
            .flat_map(|it| protocol.inputs_for(&disk::as_text(it)));
        inputs.map(String::into_bytes)
    });
    let mut reading = Reading::Invalid(Text::new(String::new(), String::new()));
    for text in in_own_order.chain(texts.iter().cloned()) {
        reading = examiner.clean(&text)?;
        if matches!(reading, Reading::Valid(_)) {
            break;
        }
    }
    Ok(reading)
}

/// `input` with a line break for each `/` that is not inside a date.
fn with_dates_kept(input: &str) -> Cow<'_, str> {
    let date_or_slash = Regex::new(r"\b\d{4}/\d{1,2}/\d{1,2}\b|/").expect("the pattern is valid");
    date_or_slash.replace_all(input, |found: &Captures| match &found[0] {
        "/" => "\n".to_owned(),
        date => date.to_owned(),
    })
}
