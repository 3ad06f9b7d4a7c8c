//! What the grader and the report need to know about this exercise.

mod extremes;
mod growth;
mod mistakes;
mod plain;
mod situations;

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{
    Behaviour, Course, Mistake, Scale, Study, Variant, lower, one_changed, shorter,
};

use crate::game::Card;
use crate::{CatFishing, Problem};

impl Course for CatFishing {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn situations(problem: &Problem) -> Vec<Text> {
        situations::of(problem)
    }

    fn scale(problem: &Problem) -> Scale {
        let [first, second] = &problem.deal;
        Scale::of_size(first.len().max(second.len()))
    }

    fn extremes(_: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(bounds.size)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let [first, second] = &problem.deal;
        // A long hand soon beats a short one, so first try to shorten both by the same amount.
        let both = (shorter(first).zip(shorter(second))).map(|(one, other)| [one, other]);
        let other_firsts = simpler(first).map(|hand| [hand, second.clone()]);
        let other_seconds = simpler(second).map(|hand| [first.clone(), hand]);
        let deals = both.chain(other_firsts).chain(other_seconds);
        deals.map(|deal| Problem { deal })
    }
}

fn simpler(hand: &[Card]) -> impl Iterator<Item = Vec<Card>> {
    shorter(hand).chain(one_changed(hand, |card| lower(card, 1)))
}
