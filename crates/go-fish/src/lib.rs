//! Go Fish. Teaches the singly linked list.

mod event;
mod game;
mod list;
mod problem;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Flag, Play, Signs, Text, Topic, Tracer};

use event::Event;

pub use list::{Iter, List};
pub use problem::Problem;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct GoFish;

impl Topic for GoFish {
    const NAME: &str = "go-fish";
    const ABOUT: Text = Text::new(
        "Play out a game of Go Fish between two hands kept in linked lists",
        "钓鱼纸牌：双方用单链表保存手牌，轮流索牌，集齐四张成套",
    );
    const FLAGS: &[Flag] = &[Flag::for_play::<Signs>()];
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        Answer {
            events: game::play_out(&problem.deck, problem.hand_size),
        }
    }
}

/// The events of the game, from the deal to the winner.
#[derive(Debug, Clone)]
pub struct Answer {
    events: Vec<Event>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.events.iter().try_for_each(|event| event.print(f))
    }
}
