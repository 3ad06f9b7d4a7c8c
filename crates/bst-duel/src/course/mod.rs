//! What the grader needs to know about this exercise.

mod extremes;
mod growth;
mod mistakes;
mod plain;

use lab_cards::Random;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Variant, shorter};

use crate::{BstDuel, Problem};

impl Course for BstDuel {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.user.len())
    }

    fn extremes(_: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(bounds.size)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        shorter(&problem.user).flat_map(|user| {
            let size = user.len();
            let as_long = shorter(&problem.computer).filter(move |hand| hand.len() == size);
            as_long.map(move |computer| Problem {
                user: user.clone(),
                computer,
            })
        })
    }
}
