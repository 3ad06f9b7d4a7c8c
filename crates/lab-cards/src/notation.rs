//! Cards as text: written in one way, read in every way that people type them.

use std::error::Error;
use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

use crate::{Card, Rank, Suit};

const SUIT_LETTERS: [char; 4] = ['C', 'D', 'H', 'S'];
const RANK_LETTERS: [char; 13] = [
    '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K', 'A',
];

/// These follow a suit sign to ask for its plain or its emoji look.
const VARIATION_SELECTORS: [char; 2] = ['\u{FE0E}', '\u{FE0F}'];

impl Display for Suit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char(SUIT_LETTERS[self.index()])
    }
}

impl Display for Rank {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char(RANK_LETTERS[self.index()])
    }
}

/// The suit's letter and then the rank's, as in `ST`.
impl Display for Card {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.suit.fmt(f)?;
        self.rank.fmt(f)
    }
}

/// Reads `ST`, `st`, `S10`, `TS`, `10S`, `♠10` and `10♠` as the same card.
impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        // No letter names both a suit and a rank, so at most one of these succeeds.
        suit_then_rank(text)
            .or_else(|| rank_then_suit(text))
            .ok_or(ParseCardError(()))
    }
}

/// Reads `7`, `k`, `T` and `10`.
impl FromStr for Rank {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Rank, ParseCardError> {
        parse_rank(text).ok_or(ParseCardError(()))
    }
}

fn suit_then_rank(text: &str) -> Option<Card> {
    let mut chars = text.chars();
    let suit = parse_suit(chars.next()?)?;
    let rank = parse_rank(chars.as_str().trim_start_matches(VARIATION_SELECTORS))?;
    Some(Card::new(suit, rank))
}

fn rank_then_suit(text: &str) -> Option<Card> {
    let mut chars = text.trim_end_matches(VARIATION_SELECTORS).chars();
    let suit = parse_suit(chars.next_back()?)?;
    let rank = parse_rank(chars.as_str())?;
    Some(Card::new(suit, rank))
}

fn parse_suit(sign: char) -> Option<Suit> {
    match sign.to_ascii_uppercase() {
        'C' | '♣' | '♧' => Some(Suit::Clubs),
        'D' | '♦' | '♢' => Some(Suit::Diamonds),
        'H' | '♥' | '♡' | '❤' => Some(Suit::Hearts),
        'S' | '♠' | '♤' => Some(Suit::Spades),
        _ => None,
    }
}

fn parse_rank(text: &str) -> Option<Rank> {
    if text == "10" {
        return Some(Rank::Ten);
    }
    let letter = text.parse::<char>().ok()?.to_ascii_uppercase();
    let index = RANK_LETTERS.iter().position(|&known| known == letter)?;
    Some(Rank::ALL[index])
}

/// The text was not a card, or not a rank.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseCardError(());

impl Display for ParseCardError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a card is a suit (S H D C) and a rank (2-9 T J Q K A)")
    }
}

impl Error for ParseCardError {}
