//! What the grader and the report need to know about this exercise.

mod extremes;
mod growth;
mod mistakes;
mod plain;
mod shrink;

use lab_cards::Random;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Survey, Variant};

use crate::check::check;
use crate::{FourDeal, Problem};

impl Course for FourDeal {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;
    const SURVEY: Option<Survey> = Some(growth::SURVEY);

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    /// The size of a pack hardly varies, so the scale is the number of missing cards.
    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(check(&problem.cards, problem.cards.len()).missing.len())
    }

    fn extremes(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(random, bounds.size)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        shrink::smaller(problem)
    }
}
