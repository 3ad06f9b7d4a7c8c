//! What the grader needs to know about this exercise.

mod growth;
mod mistakes;
mod plain;
mod situations;

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{
    Behaviour, Course, Mistake, Scale, Study, Variant, lower, one_changed, shorter,
};

use crate::{JosephusRing, Problem};

/// Up to this many people, counts stay small enough to follow by hand.
const FEW_PEOPLE: usize = 30;

impl Course for JosephusRing {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn situations(problem: &Problem) -> Vec<Text> {
        situations::of(problem)
    }

    fn scale(problem: &Problem) -> Scale {
        let passwords = problem.passwords.iter().copied();
        Scale {
            size: problem.passwords.len(),
            value: passwords.fold(problem.first_count, usize::max),
        }
    }

    fn generate(random: &mut Random, Scale { size, value }: Scale) -> Problem {
        let highest = match size {
            ..=FEW_PEOPLE => value.min(3 * size),
            _ => value,
        };
        Problem {
            first_count: random.number(1..=highest),
            passwords: (0..size).map(|_| random.number(1..=highest)).collect(),
        }
    }

    fn extremes(random: &mut Random, Scale { size, value }: Scale) -> Vec<(&'static str, Problem)> {
        // The largest and the smallest count appear often, mixed with other counts.
        let password = |_| {
            let any = random.number(1..=value);
            random.pick(&[value, 1, any, any])
        };
        let problem = Problem {
            first_count: value,
            passwords: (0..size).map(password).collect(),
        };
        vec![("largest", problem)]
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let (first_count, passwords) = (problem.first_count, &problem.passwords);
        let all_ones = Some(vec![1; passwords.len()]).filter(|ones| ones != passwords);
        let other_passwords = (all_ones.into_iter())
            .chain(shorter(passwords))
            .chain(one_changed(passwords, |password| lower(password, 1)))
            .map(move |passwords| Problem {
                first_count,
                passwords,
            });
        let other_counts = lower(first_count, 1).map(|first_count| Problem {
            first_count,
            passwords: passwords.clone(),
        });
        other_counts.chain(other_passwords)
    }
}
