//! What the grader and the report need to know about this exercise.

mod extremes;
mod growth;
mod mistakes;
mod plain;

use lab_cards::Random;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Survey, Variant, lower, shorter};

use crate::problem::{random_dates, random_steps};
use crate::rules::Step;
use crate::{Problem, ShelfStack};

/// How many steps of a generated case may be as large as the shelf. With more such steps, a case
/// for the largest shelf would exceed a megabyte.
const LARGE_STEPS: usize = 40;

impl Course for ShelfStack {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;
    const SURVEY: Option<Survey> = Some(growth::SURVEY);

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        let goods = problem.steps.iter().map(|step| match step {
            Step::Stock(delivery) => delivery.len(),
            Step::Sell(wanted) => *wanted,
        });
        Scale::of_size(goods.fold(problem.capacity.max(problem.steps.len()), usize::max))
    }

    fn generate(random: &mut Random, Scale { size, .. }: Scale) -> Problem {
        // Sales are larger than deliveries here, so the output lines stay short.
        let small_step = |number: usize| match number % 2 {
            0 => Step::Stock(random_dates(random, 3)),
            _ => Step::Sell(random.number(1..=9)),
        };
        let mut steps: Vec<Step> = (LARGE_STEPS + 1..size).map(small_step).collect();
        if size > LARGE_STEPS {
            // The large steps are made for an empty shelf.
            steps.push(Step::Sell(size));
        }
        steps.extend(random_steps(random, size, size.min(LARGE_STEPS)));
        Problem {
            capacity: size,
            steps,
        }
    }

    fn extremes(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(random, bounds.size)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let (capacity, steps) = (problem.capacity, &problem.steps);
        let one_smaller = (0..steps.len()).flat_map(move |index| {
            smaller_steps(&steps[index]).into_iter().map(move |step| {
                let mut changed = steps.clone();
                changed[index] = step;
                changed
            })
        });
        let other_steps = shorter(steps).chain(one_smaller);
        let other_capacities = lower(capacity, 1).map(|capacity| Problem {
            capacity,
            steps: steps.clone(),
        });
        other_steps
            .map(move |steps| Problem { capacity, steps })
            .chain(other_capacities)
    }
}

fn smaller_steps(step: &Step) -> Vec<Step> {
    match step {
        Step::Stock(delivery) => shorter(delivery).map(Step::Stock).collect(),
        Step::Sell(wanted) => lower(*wanted, 1).map(Step::Sell).collect(),
    }
}
