//! A shop shelf whose oldest goods are sold first. Teaches how to reorder a stack with a second
//! stack.

mod date;
mod problem;
mod rules;
mod shelf;
mod stack;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Play, Text, Topic, Tracer, spaced};

pub use date::Date;
pub use problem::Problem;
pub use shelf::{NoRoom, Shelf};
pub use stack::Stack;

use rules::Outcome;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct ShelfStack;

impl Topic for ShelfStack {
    const NAME: &str = "shelf-stack";
    const ABOUT: Text = Text::new(
        "Stock a shelf and sell from it, keeping the oldest goods on top",
        "商品货架管理：上货、售货，使生产日期最早的商品总在栈顶",
    );
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let outcomes = rules::run_shop(problem.capacity, &problem.steps);
        Answer { outcomes }
    }
}

/// The outcome of each step.
#[derive(Debug, Clone)]
pub struct Answer {
    outcomes: Vec<Outcome>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.outcomes.iter().try_for_each(|outcome| match outcome {
            Outcome::Stocked(goods) => writeln!(f, "shelf: {}", spaced(goods)),
            Outcome::Refused(no_room) => writeln!(f, "refused: {no_room}"),
            Outcome::Sold(goods) => writeln!(f, "sold: {}", spaced(goods)),
        })
    }
}
