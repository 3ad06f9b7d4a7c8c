//! Deals to four players. Teaches deletion from a sequential list, bubble sort, and how to check a
//! result.

mod card;
mod check;
mod list;
mod problem;
mod sort;
mod table;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Flag, Play, Signs, Text, Topic, Tracer, spaced};

use check::{Verdict, check};
use table::Table;

pub use list::SeqList;
pub use problem::Problem;
pub use sort::bubble_sort;

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct FourDeal;

impl Topic for FourDeal {
    const NAME: &str = "four-deal";
    const ABOUT: Text = Text::new(
        "Deal a pack to four players, sort each hand, and check the deal",
        "四人发牌：发牌、理牌，并检查有无缺牌和重牌",
    );
    const FLAGS: &[Flag] = &[Flag::for_play::<Signs>()];
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let mut table = Table::new(&problem.cards);
        table.deal(problem.kitty_size);
        table.sort();
        // Checking the result instead of the input also catches a bug in the deal or the sort.
        let verdict = check(&table.cards(), problem.cards.len());
        Answer { table, verdict }
    }
}

/// The sorted hands and kitty (the cards left undealt), and whether they make one whole pack.
#[derive(Debug, Clone)]
pub struct Answer {
    table: Table,
    verdict: Verdict,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (player, hand) in (1..).zip(&self.table.hands) {
            writeln!(f, "player {player}: {}", spaced(hand.as_slice()))?;
        }
        writeln!(f, "kitty: {}", spaced(self.table.pack.as_slice()))?;
        if self.verdict.is_legal() {
            return writeln!(f, "legal");
        }
        let missing = spaced(&self.verdict.missing);
        let repeated = spaced(&self.verdict.repeated);
        writeln!(f, "illegal: missing {missing}, repeated {repeated}")
    }
}
