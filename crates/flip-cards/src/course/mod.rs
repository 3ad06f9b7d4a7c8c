//! What the grader needs to know about this exercise.

mod growth;
mod mistakes;
mod plain;

use lab_cards::Random;
use lab_kit::Input;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Variant, lower, shorter};

use crate::problem::in_order;
use crate::{FlipCards, Problem};

impl Course for FlipCards {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.numbers.len())
    }

    fn generate(random: &mut Random, Scale { size, .. }: Scale) -> Problem {
        // With few bases even a slow method would pass, so a mark would depend on the seed.
        Problem {
            last_base: random.number(size.div_ceil(2)..=size),
            ..Problem::sample(random, size)
        }
    }

    fn extremes(random: &mut Random, Scale { size, .. }: Scale) -> Vec<(&'static str, Problem)> {
        let all_bases = Problem {
            last_base: size,
            ..Problem::sample(random, size)
        };
        // Every number is printed, so this has the longest answer.
        let no_flips = Problem {
            last_base: 1,
            ..Problem::sample(random, size)
        };
        vec![("all-bases", all_bases), ("no-flips", no_flips)]
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let (numbers, last_base) = (&problem.numbers, problem.last_base);
        let sorted = Some(in_order(numbers.len())).filter(|sorted| sorted != numbers);
        let other_rows = (sorted.into_iter())
            .chain(shorter(numbers).map(renumber))
            .map(move |numbers| Problem {
                last_base: last_base.min(numbers.len()),
                numbers,
            });
        let other_bases = lower(last_base, 1).map(|last_base| Problem {
            numbers: numbers.clone(),
            last_base,
        });
        other_bases.chain(other_rows)
    }
}

/// The numbers 1 to n, in the same relative order as `numbers`.
fn renumber(numbers: Vec<u32>) -> Vec<u32> {
    let mut sorted = numbers.clone();
    sorted.sort();
    let place = |&number| sorted.partition_point(|&other| other <= number) as u32;
    numbers.iter().map(place).collect()
}
