//! What the grader needs to know about this exercise.

mod growth;
mod mistakes;
mod plain;

use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Variant, shorter};

use crate::problem::HANDS_PER_DECK;
use crate::{PokerSort, Problem};

impl Course for PokerSort {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.hands.len() / HANDS_PER_DECK)
    }

    /// Every deck must have all 52 cards, so only the number of decks can be reduced.
    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let (decks, _) = problem.hands.as_chunks::<HANDS_PER_DECK>();
        shorter(decks).map(|decks| Problem {
            hands: decks.concat(),
        })
    }
}
