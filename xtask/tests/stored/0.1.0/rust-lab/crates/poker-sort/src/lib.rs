//! Sorts hands of cards. Teaches comparators and comparison sorts.

mod play;
mod problem;
mod sort;

#[cfg(test)]
mod hole_tests;

use std::fmt::{self, Display, Formatter};

use lab_cards::spaced_cards;
use lab_kit::{Flag, Play, Signs, Text, Topic, Tracer};

use problem::{HANDS_PER_DECK, Hand};

pub use problem::Problem;
pub use sort::{highest_first, insertion_sort};

/// The exercise.
#[derive(Debug)]
pub struct PokerSort;

impl Topic for PokerSort {
    const NAME: &str = "poker-sort";
    const ABOUT: Text = Text::new(
        "Sort each hand of cards, highest first",
        "扑克牌排序：把每手牌从大到小排好",
    );
    const FLAGS: &[Flag] = &[
        Flag::for_play::<Signs>(),
    ];
    const PLAY: Option<Play> = Some(play::PLAY);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let mut hands = problem.hands;
        for hand in &mut hands {
            insertion_sort(hand, highest_first);
        }
        Answer { hands }
    }

}

/// Every hand, sorted.
#[derive(Debug, Clone)]
pub struct Answer {
    hands: Vec<Hand>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, deck) in self.hands.chunks(HANDS_PER_DECK).enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            for hand in deck {
                writeln!(f, "{}", spaced_cards(hand))?;
            }
        }
        Ok(())
    }
}
