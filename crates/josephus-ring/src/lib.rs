//! The Josephus problem with passwords. Teaches the singly linked circular list.

mod counting;
mod problem;
mod ring;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Flag, Play, Settings, Text, Topic, Tracer, spaced_numbers};

pub use counting::leaving_order;
pub use problem::Problem;
pub use ring::{Iter, Ring};

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct JosephusRing;

impl Topic for JosephusRing {
    const NAME: &str = "josephus-ring";
    const ABOUT: Text = Text::new(
        "Count people out of a ring, and print the order in which they leave",
        "约瑟夫环：围圈报数，输出出列顺序",
    );
    const PLAY: Option<Play> = Some(extras::play::PLAY);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        // starter: omit
        if extras::Method::default().uses_tree(&problem) {
            return JosephusRing::solve_with(problem, &Settings::default());
        }
        Answer {
            order: leaving_order(problem.first_count, &problem.passwords),
        }
    }

    // starter: omit the rest
    const FLAGS: &[Flag] = &[Flag::for_solving::<extras::Method>()];
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    fn solve_with(problem: Problem, settings: &Settings) -> Answer {
        Answer {
            order: settings.get::<extras::Method>().leaving_order(&problem),
        }
    }
}

/// The order in which the people leave.
#[derive(Debug, Clone)]
pub struct Answer {
    order: Vec<usize>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", spaced_numbers(&self.order))
    }
}
