//! Finds the smallest input that exposes each known mistake.

use std::time::Duration;

use itertools::Itertools;
use lab_course::{DataFiles, Failure, Level};
use lab_kit::Lang;
use lab_kit::course::Behaviour;
use lab_kit::suite::Kind;

use super::shrink::smallest_input;
use crate::{Exam, Examiner, KnownMistake, Likeness, Problem, Reading};

/// How long an input is shrunk for a mistake that may be a program, which could loop on each try.
const TIME_FOR_A_PROGRAM: Duration = Duration::from_secs(5);

/// A mistake, and an input that exposes it.
#[derive(Debug)]
pub struct Exposure {
    /// The mistake.
    pub mistake: KnownMistake,
    /// The smallest such input that was found.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// The output with the mistake. `None` if the program then crashes or never ends.
    pub actual: Option<String>,
}

/// An input to try a mistake on.
struct Sample<'a> {
    input: &'a str,
    files: &'a DataFiles,
    /// `None` if it has to be worked out.
    answer: Option<&'a str>,
}

/// One exposure for each mistake of a built-in topic that a first-stage case exposes. A test checks
/// that this is true of every mistake.
pub fn exposures(problem: &Problem) -> Result<Vec<Exposure>, Failure> {
    let (inputs, files) = (small_inputs(problem)?, &problem.examiner.data_files());
    let samples = inputs.iter().map(|input| Sample {
        input,
        files,
        answer: None,
    });
    exposed_by(&*problem.examiner, &samples.collect_vec(), Duration::MAX)
}

impl Exam {
    /// One exposure for each mistake that any case exposes. Where no smaller input can be made or
    /// answered, it is the shortest such case.
    pub fn exposures(&self) -> Result<Vec<Exposure>, Failure> {
        let samples = self.questions.iter().map(|case| Sample {
            input: &case.input,
            files: &case.files,
            answer: Some(&case.expected),
        });
        let samples = samples.sorted_by_key(|it| it.input.len()).collect_vec();
        exposed_by(&*self.problem.examiner, &samples, TIME_FOR_A_PROGRAM)
    }
}

/// Shrinks the first of the `samples` that exposes each mistake, for as long as `budget` allows.
fn exposed_by(
    examiner: &dyn Examiner,
    samples: &[Sample],
    budget: Duration,
) -> Result<Vec<Exposure>, Failure> {
    let (mut all, files) = (Vec::new(), &examiner.data_files());
    for mistake in examiner.mistakes() {
        let on = |sample| Some((sample, exposure(examiner, mistake, sample).transpose()?));
        let Some((sample, first)) = samples.iter().find_map(on) else {
            continue;
        };
        let mut smallest = first?;
        // No other input is known to fit a case's own data files.
        if sample.files == files {
            smallest_input(examiner, sample.input.to_owned(), budget, &mut |input| {
                let answer = None;
                let found = exposure(
                    examiner,
                    mistake,
                    &Sample {
                        input,
                        files,
                        answer,
                    },
                )?;
                Ok(found.map(|found| smallest = found).is_some())
            })?;
        }
        all.push(smallest);
    }
    Ok(all)
}

/// The inputs of the problem's own cases that fit its first stage, the shortest first.
fn small_inputs(
    Problem {
        exercise, examiner, ..
    }: &Problem,
) -> Result<Vec<String>, Failure> {
    let bounds = exercise.stages().get(&Level::Basic).map(|it| it.bounds);
    let mut inputs = Vec::new();
    for case in exercise.cases(Lang::En)? {
        if case.check.kind == Kind::Case
            && let Reading::Valid(input) = examiner.clean(&case.input)?
        {
            let scale = examiner.scale(&input)?;
            inputs.extend(bounds.is_none_or(|it| scale.fits(it)).then_some(input));
        }
    }
    inputs.sort_by_key(String::len);
    Ok(inputs)
}

fn exposure(
    examiner: &dyn Examiner,
    mistake: &KnownMistake,
    &Sample {
        input,
        files,
        answer,
    }: &Sample,
) -> Result<Option<Exposure>, Failure> {
    let expected = match answer {
        Some(answer) => answer.to_owned(),
        None => match examiner.behaviour(input, files, &[])? {
            Behaviour::Prints(answer) => answer,
            _ => return Ok(None),
        },
    };
    let check = |actual: &str| examiner.checker(files).check(input, &expected, actual);
    let actual = match examiner.behaviour(input, files, &[mistake])? {
        Behaviour::Prints(actual) if check(&actual)? != Likeness::Same => Some(actual),
        Behaviour::Fails => None,
        _ => return Ok(None),
    };
    Ok(Some(Exposure {
        mistake: mistake.clone(),
        input: input.to_owned(),
        expected,
        actual,
    }))
}
