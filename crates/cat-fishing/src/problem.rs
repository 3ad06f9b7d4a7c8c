//! The input: the two hands.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

use crate::game::{Card, HIGHEST_CARD};

pub(crate) const MAX_HAND: usize = 54;

/// Two hands of 1 to 54 cards, each listed from its front.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) deal: [Vec<Card>; 2],
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The hand sizes a and b, then both hands from the front, as numbers 1 to 13.",
        "先输入两人的手牌张数 a、b，再从队头起依次输入两人的手牌（1～13）。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of cards in each hand", "每人的手牌张数"),
        range: 1..=MAX_HAND,
        default: 6,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let sizes = [read_size(input, 1)?, read_size(input, 2)?];
        let deal = [
            read_hand(input, 1, sizes[0])?,
            read_hand(input, 2, sizes[1])?,
        ];
        Ok(Problem { deal })
    }

    fn sample(random: &mut Random, size: usize) -> Problem {
        // Small hands use few ranks. Otherwise they would run out before any capture.
        let highest = size.clamp(2, HIGHEST_CARD);
        let mut hand = || (0..size).map(|_| random.number(1..=highest)).collect();
        Problem {
            deal: [hand(), hand()],
        }
    }
}

fn read_size(input: &mut Reader<'_>, player: usize) -> Result<usize, InputError> {
    let what = text!("player {player}'s hand size", "玩家 {player} 的手牌张数");
    input.number(what, 1..=MAX_HAND)
}

fn read_hand(input: &mut Reader<'_>, player: usize, size: usize) -> Result<Vec<Card>, InputError> {
    input.list(size, |input, n| {
        let what = text!("card {n} of player {player}", "玩家 {player} 的第 {n} 张牌");
        input.number(what, 1..=HIGHEST_CARD)
    })
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.deal;
        writeln!(f, "{} {}", first.len(), second.len())?;
        writeln!(f, "{}\n{}", spaced(first), spaced(second))
    }
}
