//! A [`Course`] with its problems as text, so that one engine can grade every topic.

use lab_cards::Random;

use super::{Behaviour, Course, Mistake, Scale, Study, Survey, Variant};
use crate::topic::read_whole;
use crate::{InputError, Reader};

/// It is fixed, so that what the extreme problems catch does not depend on a course's seed.
const EXTREMES_SEED: u64 = 0;

/// What the grader asks of a topic. Every input that it takes must be valid, but that of
/// [`Examiner::clean`].
#[derive(Debug, Clone, Copy)]
pub struct Examiner {
    /// The catalogue.
    pub mistakes: &'static [Mistake],
    /// See [`Course::STUDY`].
    pub study: Study,
    /// See [`Course::SURVEY`].
    pub survey: Option<Survey>,
    /// Reads an input as people write it, and gives its clean form.
    pub clean: fn(&[u8]) -> Result<String, InputError>,
    /// See [`Course::scale`].
    pub scale: fn(&str) -> Scale,
    /// See [`Course::generate`].
    pub generate: fn(&mut Random, Scale) -> String,
    /// See [`Course::extremes`].
    pub extremes: fn(Scale) -> Vec<(&'static str, String)>,
    /// What the plain solution does with an input, when it makes this mistake or none.
    pub plain: fn(&str, Option<Mistake>) -> Behaviour,
    /// Shows each [smaller](Course::smaller) input to a function, until that says `true`.
    pub find_smaller: fn(&str, &mut dyn FnMut(String) -> bool),
}

impl Examiner {
    /// The examiner of topic `T`.
    pub const fn of<T: Course>() -> Examiner {
        Examiner {
            mistakes: T::MISTAKES,
            study: T::STUDY,
            survey: T::SURVEY,
            clean: |input| Ok(read_whole::<T::Problem>(Reader::new(input))?.to_string()),
            scale: |input| T::scale(&parse::<T>(input)),
            generate: |random, scale| T::generate(random, scale).to_string(),
            extremes: |bounds| {
                let problems = T::extremes(&mut Random::new(EXTREMES_SEED), bounds).into_iter();
                let as_text = problems.map(|(name, problem)| (name, problem.to_string()));
                as_text.collect()
            },
            plain: |input, mistake| T::plain(&parse::<T>(input), Variant(mistake)),
            find_smaller: |input, is_wanted| {
                let problem = parse::<T>(input);
                T::smaller(&problem).any(|smaller| is_wanted(smaller.to_string()));
            },
        }
    }
}

fn parse<T: Course>(input: &str) -> T::Problem {
    read_whole(Reader::new(input.as_bytes())).expect("the grader has only valid inputs")
}
