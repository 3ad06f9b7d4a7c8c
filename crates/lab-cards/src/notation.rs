//! Converts cards to and from text. A card is written in one way, but can be read in several.

use std::error::Error;
use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

use crate::{Card, Rank, Suit};

const SUIT_LETTERS: [char; 4] = ['C', 'D', 'H', 'S'];
const RANK_LETTERS: [char; 13] = [
    '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K', 'A',
];

const SUIT_OF_LETTER: [Option<Suit>; 256] = by_letter(&SUIT_LETTERS, &Suit::ALL);
const RANK_OF_LETTER: [Option<Rank>; 256] = by_letter(&RANK_LETTERS, &Rank::ALL);

/// Builds a lookup table that holds each of `values` at the ASCII code of its letter.
const fn by_letter<T: Copy>(letters: &[char], values: &[T]) -> [Option<T>; 256] {
    let (mut table, mut index) = ([None; 256], 0);
    while index < letters.len() {
        table[letters[index] as usize] = Some(values[index]);
        index += 1;
    }
    table
}

/// One of these may follow a suit sign, to select its plain or its emoji form.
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

/// Displays `cards` separated by single spaces, or `-` if there are none.
///
/// The result is the same as that of `lab_kit::spaced`, but this is several times faster. Writing
/// to a formatter one letter at a time is slow, so this writes many cards at once.
///
/// ```
/// let deck = lab_cards::Card::deck();
/// assert_eq!(lab_cards::spaced_cards(&deck[..3]).to_string(), "C2 D2 H2");
/// ```
pub fn spaced_cards(cards: &[Card]) -> impl Display {
    const AT_ONCE: usize = 32;
    fmt::from_fn(move |f| {
        if cards.is_empty() {
            return f.write_char('-');
        }
        let mut letters = [[b' '; 3]; AT_ONCE];
        for (index, chunk) in cards.chunks(AT_ONCE).enumerate() {
            for ([_space, suit, rank], card) in letters.iter_mut().zip(chunk) {
                *suit = SUIT_LETTERS[card.suit.index()] as u8;
                *rank = RANK_LETTERS[card.rank.index()] as u8;
            }
            let text = str::from_utf8(letters[..chunk.len()].as_flattened());
            let text = text.expect("the letters are ASCII");
            f.write_str(if index == 0 { &text[1..] } else { text })?;
        }
        Ok(())
    })
}

/// Reads `ST`, `st`, `S10`, `TS`, `10S`, `♠10` and `10♠` as the same card.
impl FromStr for Card {
    type Err = ParseCardError;

    #[inline]
    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        // The fast path, for the standard form such as `ST`.
        if let &[suit, rank] = text.as_bytes()
            && let Some(suit) = SUIT_OF_LETTER[usize::from(suit)]
            && let Some(rank) = RANK_OF_LETTER[usize::from(rank)]
        {
            return Ok(Card::new(suit, rank));
        }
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
    *RANK_OF_LETTER.get(letter as usize)?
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
