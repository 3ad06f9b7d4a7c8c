//! Reverses a list of numbers. Teaches the stack.

mod problem;
mod rules;
mod stack;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Play, Text, Topic, Tracer, spaced};

pub use problem::Problem;
pub use stack::Stack;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct NewTopic;

impl Topic for NewTopic {
    const NAME: &str = "new-topic";
    const ABOUT: Text = Text::new(
        "Print numbers in reverse order",
        "把若干个数按相反的次序输出",
    );
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let numbers = rules::reversed(&problem.numbers);
        Answer { numbers }
    }
}

/// The numbers in reverse order.
#[derive(Debug, Clone)]
pub struct Answer {
    numbers: Vec<usize>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", spaced(&self.numbers))
    }
}
