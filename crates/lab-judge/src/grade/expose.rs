//! Finds the smallest input that exposes each known mistake.

use std::time::Duration;

use lab_course::{Failure, Level};
use lab_kit::Lang;
use lab_kit::course::Behaviour;
use lab_kit::suite::Kind;

use super::shrink::smallest_input;
use crate::{Examiner, KnownMistake, Likeness, Problem, Reading};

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

/// One exposure for each mistake that a first-stage case exposes. A test checks that this is true
/// of every mistake.
pub fn exposures(problem: &Problem) -> Result<Vec<Exposure>, Failure> {
    let (examiner, inputs) = (&*problem.examiner, small_inputs(problem)?);
    let mut all = Vec::new();
    for mistake in examiner.mistakes() {
        let on = |input: &str| exposure(examiner, mistake, input);
        let Some(first) = inputs.iter().find_map(|input| on(input).transpose()) else {
            continue;
        };
        let mut is_exposed = |input: &str| Ok(on(input)?.is_some());
        let smallest = smallest_input(examiner, first?.input, Duration::MAX, &mut is_exposed)?;
        all.extend(on(&smallest)?);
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
    input: &str,
) -> Result<Option<Exposure>, Failure> {
    let files = &examiner.data_files();
    let Behaviour::Prints(expected) = examiner.behaviour(input, files, &[])? else {
        return Ok(None);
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
