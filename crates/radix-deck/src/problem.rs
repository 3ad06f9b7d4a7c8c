//! The input: the primary key and the cards.

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Random};
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

use crate::key::Key;

const MAX_CARDS: usize = 10_000_000;

/// The cards to sort, which may repeat, and the primary key.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) leading: Key,
    pub(crate) cards: Vec<Card>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The number of cards n, the leading key (suit or rank), then n cards.",
        "依次输入牌数 n、主关键字（suit 表示花色，rank 表示点数）和 n 张牌。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of cards", "牌数"),
        range: 1..=MAX_CARDS,
        default: 13,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let count = input.number(text!("the number of cards", "牌数"), 1..=MAX_CARDS)?;
        let leading = input.choice(text!("the leading key", "主关键字"), &Key::ALL)?;
        let cards = input.list(count, |input, n| {
            input.card(text!("card {n}", "第 {n} 张牌"))
        })?;
        Ok(Problem { leading, cards })
    }

    fn sample(random: &mut Random, count: usize) -> Problem {
        Problem {
            leading: random.pick(&Key::ALL),
            cards: random.cards(count),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.cards.len(), self.leading)?;
        writeln!(f, "{}", spaced(&self.cards))
    }
}
