//! A card duel in which each hand is a tree. Teaches the binary search tree.

mod duel;
mod event;
mod problem;
mod traversal;
mod tree;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Flag, Play, Signs, Text, Topic, Tracer};

use event::Event;

pub use problem::Problem;
pub use traversal::{Inorder, Preorder};
pub use tree::Tree;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct BstDuel;

impl Topic for BstDuel {
    const NAME: &str = "bst-duel";
    const ABOUT: Text = Text::new(
        "Play out a duel between two hands kept in binary search trees",
        "二叉排序树纸牌对战：双方用二叉排序树保存手牌，轮流出牌",
    );
    const FLAGS: &[Flag] = &[Flag::for_play::<Signs>()];
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        Answer {
            events: duel::duel(&problem.user, &problem.computer),
        }
    }
}

/// The events of the duel, from the initial trees to the winner.
#[derive(Debug, Clone)]
pub struct Answer {
    events: Vec<Event>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.events
            .iter()
            .try_for_each(|event| writeln!(f, "{event}"))
    }
}
