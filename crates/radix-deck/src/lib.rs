//! Sorts cards without comparing them. Teaches radix sort on a static linked list.

mod key;
mod problem;
mod static_list;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, spaced_cards};
use lab_kit::{Flag, Play, Signs, Text, Topic, Tracer};

use key::Key;

pub use problem::Problem;
pub use static_list::{Iter, StaticList};

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct RadixDeck;

impl Topic for RadixDeck {
    const NAME: &str = "radix-deck";
    const ABOUT: Text = Text::new(
        "Radix-sort cards by suit and rank, and print the order after each pass",
        "扑克牌基数排序：按花色和点数分配、收集，输出每一趟的结果",
    );
    const FLAGS: &[Flag] = &[Flag::for_play::<Signs>()];
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        // starter: omit
        if problem.cards.len() > extras::arrays::MOST_FOR_THE_LIST {
            let passes = extras::arrays::radix_sort(&problem.cards, problem.leading);
            let initial = problem.cards;
            return Answer { initial, passes };
        }
        let passes = radix_sort(&problem.cards, problem.leading);
        Answer {
            initial: problem.cards,
            passes,
        }
    }
}

/// Sorts `cards` in ascending order, and records their order after each pass.
fn radix_sort(cards: &[Card], leading: Key) -> Vec<Pass> {
    let mut list = StaticList::new(cards.iter().copied());
    let mut passes = Vec::new();
    for key in leading.passes() {
        list.sort_pass(key.radix(), |&card| key.digit(card));
        let order = list.iter().copied().collect();
        passes.push(Pass { key, order });
    }
    passes
}

#[derive(Debug, Clone)]
struct Pass {
    key: Key,
    order: Vec<Card>,
}

/// The order of the cards at the start and after each pass.
#[derive(Debug, Clone)]
pub struct Answer {
    initial: Vec<Card>,
    passes: Vec<Pass>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "initial: {}", spaced_cards(&self.initial))?;
        for pass in &self.passes {
            writeln!(f, "by {}: {}", pass.key, spaced_cards(&pass.order))?;
        }
        Ok(())
    }
}
