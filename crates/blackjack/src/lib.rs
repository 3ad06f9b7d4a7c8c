//! Blackjack against a dealer. Teaches encapsulation, and how to keep rules as data.

mod hand;
mod illegal;
mod plan;
mod player;
mod problem;
mod round;
mod rules;
mod shoe;
mod table;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Flag, Play, Signs, Text, Topic, Tracer};

use extras::play::Password;
use player::Record;

pub use hand::Hand;
pub use plan::Plan;
pub use problem::Problem;
pub use round::Round;
pub use rules::{Points, Rules};
pub use table::Table;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct Blackjack;

impl Topic for Blackjack {
    const NAME: &str = "blackjack";
    const ABOUT: Text = Text::new(
        "Play planned rounds of blackjack against the dealer",
        "二十一点：按给定的方案与庄家逐局对战",
    );
    const FLAGS: &[Flag] = &[Flag::for_play::<Password>(), Flag::for_play::<Signs>()];
    const PLAY: Option<Play> = Some(extras::play::PLAY);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let mut table = Table::new(problem.rules, problem.money, problem.shoe);
        let plans = problem.plans.into_iter();
        let rounds = plans.map_while(|plan| table.play_round(plan)).collect();
        Answer {
            rounds,
            record: table.players()[0].record(),
            money: table.money(),
        }
    }

    // starter: omit the rest
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);
    const COMMANDS: &[lab_kit::cli::OwnCommand] = extras::commands::COMMANDS;
}

/// The rounds that were played, and the player's record and money at the end.
#[derive(Debug, Clone)]
pub struct Answer {
    rounds: Vec<Round>,
    record: Record,
    money: u64,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, round) in (1..).zip(&self.rounds) {
            writeln!(f, "round {number}: {round}")?;
        }
        let Record {
            wins,
            losses,
            draws,
        } = self.record;
        let money = self.money;
        writeln!(f, "wins {wins} losses {losses} draws {draws} money {money}")
    }
}
