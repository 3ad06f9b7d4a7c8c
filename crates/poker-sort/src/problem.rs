//! The input: decks that are each dealt into four hands.

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Random, Rank, Suit};
use lab_kit::{Input, InputError, Reader, SampleSize, Text, UniqueCards, spaced, text};

const MAX_DECKS: usize = 1_000_000;
pub(crate) const HANDS_PER_DECK: usize = 4;
const HAND_SIZE: usize = 13;

pub(crate) type Hand = [Card; HAND_SIZE];

/// The hands to sort. Every four consecutive hands make one deck.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) hands: Vec<Hand>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The number of decks, then each deck as four lines of 13 cards.",
        "先输入牌的副数，再输入每副牌：共 4 行，每行 13 张。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of decks", "牌的副数"),
        range: 1..=MAX_DECKS,
        default: 1,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let decks = input.number(text!("the number of decks", "牌的副数"), 1..=MAX_DECKS)?;
        let mut hands = Vec::new();
        for deck in 1..=decks {
            let mut unique = UniqueCards::new();
            for hand in 1..=HANDS_PER_DECK {
                hands.push(read_hand(input, &mut unique, deck, hand)?);
            }
        }
        Ok(Problem { hands })
    }

    fn sample(random: &mut Random, decks: usize) -> Problem {
        let mut hands = Vec::new();
        for _ in 0..decks {
            hands.extend(deal(random));
        }
        Problem { hands }
    }
}

/// Shuffles a deck and divides it into hands.
pub(crate) fn deal(random: &mut Random) -> Vec<Hand> {
    random.shuffled_deck().as_chunks().0.to_vec()
}

fn read_hand(
    input: &mut Reader<'_>,
    unique: &mut UniqueCards,
    deck: usize,
    hand: usize,
) -> Result<Hand, InputError> {
    let rule = Text::new("a hand is one line of 13 cards", "每手牌占一行，恰好 13 张");
    let explain = |error: InputError| error.with_help(rule);
    // Filling an array in place avoids an allocation for every hand.
    let mut cards = [Card::new(Suit::Clubs, Rank::Two); HAND_SIZE];
    // starter: omit
    if unique.read_clean_line(input, &mut cards)? {
        return Ok(cards);
    }
    for (n, card) in (1..).zip(&mut cards) {
        let what = text!(
            "card {n} of hand {hand} in deck {deck}",
            "第 {deck} 副牌第 {hand} 手的第 {n} 张",
        );
        if n > 1 {
            input.expect_on_line(what).map_err(explain)?;
        }
        *card = unique.read(input, what)?;
    }
    input.expect_line_end().map_err(explain)?;
    Ok(cards)
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.hands.len() / HANDS_PER_DECK)?;
        for hand in &self.hands {
            writeln!(f, "{}", spaced(hand))?;
        }
        Ok(())
    }
}
