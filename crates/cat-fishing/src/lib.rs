//! The cat goes fishing. Teaches the circular queue and the stack together.

mod game;
mod problem;
mod queue;
mod stack;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Play, Text, Topic, Tracer, spaced};

use game::{Game, MOST_PLAYS};
pub use problem::Problem;
pub use queue::Queue;
pub use stack::Stack;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct CatFishing;

impl Topic for CatFishing {
    const NAME: &str = "cat-fishing";
    const ABOUT: Text = Text::new(
        "Play two hands against each other, and print who wins",
        "小猫钓鱼：两人轮流出牌，输出胜负",
    );
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let mut game = Game::new(&problem.deal);
        game.play_out(MOST_PLAYS);
        Answer { game }
    }
}

/// The state of the game when it stopped.
#[derive(Debug, Clone)]
pub struct Answer {
    game: Game,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.game.winner() else {
            return writeln!(f, "winner: none");
        };
        let hand: Vec<_> = self.game.hands[winner].iter().collect();
        writeln!(f, "winner: {}", winner + 1)?;
        writeln!(f, "plays: {}", self.game.plays)?;
        writeln!(f, "hand: {}", spaced(&hand))?;
        writeln!(f, "table: {}", spaced(self.game.table.as_slice()))
    }
}
