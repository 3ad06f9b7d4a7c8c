//! The smallest input on which each known mistake shows.

use std::time::Duration;

use lab_course::{Exercise, Failure, Level};
use lab_kit::Lang;
use lab_kit::course::{Behaviour, Examiner, Mistake};
use lab_kit::suite::Kind;

use super::shrink::smallest_input;
use crate::{Likeness, compare};

/// A mistake, and an input that gives it away.
#[derive(Debug)]
pub struct Exposure {
    /// The mistake.
    pub mistake: Mistake,
    /// The smallest such input that was found.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// The output with the mistake. `None` if the program then crashes or never ends.
    pub actual: Option<String>,
}

/// One for each mistake that a case of the first stage exposes, which a test holds to be all.
pub fn exposures(exercise: &Exercise, examiner: Examiner) -> Result<Vec<Exposure>, Failure> {
    let bounds = exercise
        .stages()
        .get(&Level::Basic)
        .map(|stage| stage.bounds);
    let cases = exercise.cases(Lang::En)?.into_iter();
    let cases = cases.filter(|case| case.check.kind == Kind::Case);
    let mut inputs: Vec<String> = cases
        .filter_map(|case| (examiner.clean)(&case.input).ok())
        .collect();
    inputs.retain(|input| bounds.is_none_or(|bounds| (examiner.scale)(input).fits(bounds)));
    inputs.sort_by_key(String::len);

    let smallest = |&mistake: &Mistake| {
        let on = |input: &str| exposure(examiner, mistake, input);
        let first = inputs.iter().find_map(|input| on(input))?;
        on(&smallest_input(
            examiner,
            first.input,
            Duration::MAX,
            &mut |input| Some(on(input).is_some()),
        ))
    };
    Ok(examiner.mistakes.iter().filter_map(smallest).collect())
}

fn exposure(examiner: Examiner, mistake: Mistake, input: &str) -> Option<Exposure> {
    let Behaviour::Prints(expected) = (examiner.plain)(input, None) else {
        return None;
    };
    let actual = match (examiner.plain)(input, Some(mistake)) {
        Behaviour::Prints(actual) if compare(&expected, &actual) != Likeness::Same => Some(actual),
        Behaviour::Fails => None,
        _ => return None,
    };
    let input = input.to_owned();
    Some(Exposure {
        mistake,
        input,
        expected,
        actual,
    })
}
