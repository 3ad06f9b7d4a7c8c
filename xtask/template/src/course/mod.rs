//! What the grader and the report need to know about this exercise.

mod growth;
mod mistakes;
mod plain;

use lab_cards::Random;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Variant};
use lab_kit::course::{lower, one_changed, shorter};

use crate::Problem;
use crate::problem::MAX_NUMBER;

impl Course for crate::NewTopic {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.numbers.len())
    }

    fn extremes(_: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        // As many numbers as the stage allows, with the lowest and the highest among them.
        let numbers = [MAX_NUMBER, 0, 1]
            .into_iter()
            .cycle()
            .take(bounds.size)
            .collect();
        vec![("largest", Problem { numbers })]
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        shorter(&problem.numbers)
            .chain(one_changed(&problem.numbers, |number| lower(number, 0)))
            .map(|numbers| Problem { numbers })
    }
}
