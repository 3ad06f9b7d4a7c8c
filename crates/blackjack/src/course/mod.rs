//! What the grader needs to know about this exercise.

mod extremes;
pub(crate) mod figures;
mod growth;
mod mistakes;
mod plain;

use lab_cards::Random;
use lab_kit::course::{
    Behaviour, Course, Mistake, Scale, Study, Variant, lower, one_changed, shorter,
};

use crate::{Blackjack, Plan, Problem, Rules};

/// Up to this many cards, the sums stay small enough to follow by hand.
const SHORT_SHOE: usize = 20;

impl Course for Blackjack {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        let sums = problem.plans.iter().map(|plan| plan.bet.max(plan.raise));
        Scale {
            size: problem.shoe.len().max(problem.plans.len()),
            value: sums.fold(problem.money, u64::max) as usize,
        }
    }

    fn generate(random: &mut Random, Scale { size, value }: Scale) -> Problem {
        let rounds = random.number(size.div_ceil(5)..=size.div_ceil(2));
        let money = match size {
            ..=SHORT_SHOE => random.number(1..=value.min(100)),
            _ => value,
        };
        // High enough that the money sometimes runs out, and low enough that it is not soon.
        let highest = (2 * money / rounds).clamp(1, value);
        let plan = |random: &mut Random| Plan {
            bet: random.number(1..=highest) as u64,
            hits: random.pick(&[0, 0, 1, 1, 2, 3]),
            raise: random.number(0..=highest / 2) as u64,
        };
        Problem {
            rules: random.pick(&Rules::ALL),
            money: money as u64,
            shoe: random.cards(size),
            plans: (0..rounds).map(|_| plan(random)).collect(),
        }
    }

    fn extremes(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(random, bounds)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let with_plans = |plans| Problem {
            plans,
            ..problem.clone()
        };
        let with_shoe = |shoe| Problem {
            shoe,
            ..problem.clone()
        };
        let with_money = |money| Problem {
            money,
            ..problem.clone()
        };
        (shorter(&problem.plans).map(with_plans))
            .chain(without_first_round(problem))
            .chain(shorter(&problem.shoe).map(with_shoe))
            .chain(one_changed(&problem.plans, simpler_plans).map(with_plans))
            .chain(lower_sums(problem.money, 1).map(with_money))
    }
}

/// The later rounds keep their cards only if the shoe turns by as many as the first round took.
fn without_first_round(problem: &Problem) -> impl Iterator<Item = Problem> {
    let cards_in_a_round = (4..=10).filter(|_| problem.plans.len() > 1);
    cards_in_a_round.map(|taken| {
        let mut later = problem.clone();
        later.plans.remove(0);
        later.shoe.rotate_left(taken % problem.shoe.len());
        later
    })
}

fn simpler_plans(plan: Plan) -> impl Iterator<Item = Plan> {
    let hits = lower(plan.hits, 0).map(move |hits| Plan { hits, ..plan });
    let raises = lower_sums(plan.raise, 0).map(move |raise| Plan { raise, ..plan });
    let bets = lower_sums(plan.bet, 1).map(move |bet| Plan { bet, ..plan });
    hits.chain(raises).chain(bets)
}

fn lower_sums(sum: u64, least: usize) -> impl Iterator<Item = u64> {
    lower(sum as usize, least).map(|sum| sum as u64)
}
