//! Sorts hands of cards. Teaches comparators and comparison sorts.

mod problem;
mod sort;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_cards::spaced_cards;
use lab_kit::{Flag, Play, Settings, Signs, Text, Topic, Tracer};

use problem::{HANDS_PER_DECK, Hand};

pub use problem::Problem;
pub use sort::{highest_first, insertion_sort};

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct PokerSort;

impl Topic for PokerSort {
    const NAME: &str = "poker-sort";
    const ABOUT: Text = Text::new(
        "Sort each hand of cards, highest first",
        "扑克牌排序：把每手牌从大到小排好",
    );
    const FLAGS: &[Flag] = &[
        // starter: omit
        Flag::for_solving::<extras::Method>(),
        Flag::for_play::<Signs>(),
    ];
    const PLAY: Option<Play> = Some(extras::play::PLAY);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let mut hands = problem.hands;
        for hand in &mut hands {
            insertion_sort(hand, highest_first);
        }
        Answer { hands }
    }

    // starter: omit the rest
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    fn solve_with(problem: Problem, settings: &Settings) -> Answer {
        let method = settings.get::<extras::Method>();
        let mut hands = problem.hands;
        hands.iter_mut().for_each(|hand| method.sort(hand));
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
