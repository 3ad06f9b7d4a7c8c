//! What the grader needs to know about this exercise.

mod extremes;
mod growth;
mod mistakes;
mod plain;

use lab_cards::{Card, Random, Rank};
use lab_kit::Input;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Variant, lower};

use crate::game::BOOK;
use crate::{GoFish, Problem};

impl Course for GoFish {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.deck.len())
    }

    /// The size is rounded up to a multiple of 4, so that every rank is complete.
    fn generate(random: &mut Random, scale: Scale) -> Problem {
        Problem::sample(random, scale.size.div_ceil(BOOK))
    }

    fn extremes(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(random, bounds.size)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let fewer_ranks = Rank::ALL
            .into_iter()
            .flat_map(|rank| without(problem, rank));
        let smaller_hands = lower(problem.hand_size, 1).map(|hand_size| Problem {
            deck: problem.deck.clone(),
            hand_size,
        });
        fewer_ranks.chain(smaller_hands)
    }
}

/// The problems with `rank` removed from the deck. Up to four of its cards were in the hands.
fn without(problem: &Problem, rank: Rank) -> Vec<Problem> {
    let others = problem.deck.iter().filter(|card| card.rank != rank);
    let deck: Vec<Card> = others.copied().collect();
    if deck.len() == problem.deck.len() {
        return Vec::new();
    }
    let fewest = problem.hand_size.saturating_sub(BOOK / 2).max(1);
    let with_hands = |hand_size| Problem {
        deck: deck.clone(),
        hand_size,
    };
    let hand_sizes = fewest..=problem.hand_size.min(deck.len() / 2);
    hand_sizes.map(with_hands).collect()
}
