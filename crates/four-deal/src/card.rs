//! The cards of a pack with or without jokers, and their order in this exercise.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Rank, Suit};

pub(crate) const WITHOUT_JOKERS: usize = 52;
pub(crate) const WITH_JOKERS: usize = 54;

/// The ranks in ascending order. The two is higher than the ace.
pub(crate) const RANKS: [Rank; 13] = [
    Rank::Three,
    Rank::Four,
    Rank::Five,
    Rank::Six,
    Rank::Seven,
    Rank::Eight,
    Rank::Nine,
    Rank::Ten,
    Rank::Jack,
    Rank::Queen,
    Rank::King,
    Rank::Ace,
    Rank::Two,
];

/// The suits in ascending order.
pub(crate) const SUITS: [Suit; 4] = [Suit::Diamonds, Suit::Hearts, Suit::Clubs, Suit::Spades];

/// An ordinary card or a joker. A joker has neither suit nor rank.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PackCard {
    Ordinary(Card),
    // The default value is used only to fill a list's unused cells.
    #[default]
    BlackJoker,
    RedJoker,
}

impl PackCard {
    /// Parses a joker's letters or Chinese name, or any spelling of a [`Card`].
    pub(crate) fn parse(text: &str) -> Option<PackCard> {
        match text.to_ascii_uppercase().as_str() {
            "BJ" | "小王" => Some(PackCard::BlackJoker),
            "RJ" | "大王" => Some(PackCard::RedJoker),
            _ => text.parse().ok().map(PackCard::Ordinary),
        }
    }

    pub(crate) fn is_joker(self) -> bool {
        !matches!(self, PackCard::Ordinary(_))
    }

    /// Returns the card's index in a sorted pack, from 0 for `D3` to 53 for `RJ`.
    pub(crate) fn place(self) -> usize {
        // starter: hole place
        match self {
            PackCard::Ordinary(card) => {
                let lower_ranks = RANKS.iter().take_while(|&&rank| rank != card.rank);
                let lower_suits = SUITS.iter().take_while(|&&suit| suit != card.suit);
                lower_ranks.count() * SUITS.len() + lower_suits.count()
            }
            PackCard::BlackJoker => WITHOUT_JOKERS,
            PackCard::RedJoker => WITHOUT_JOKERS + 1,
        }
    }
}

/// The comparator of this exercise. `Less` means that `a` comes before `b`.
pub(crate) fn lowest_first(a: &PackCard, b: &PackCard) -> Ordering {
    a.place().cmp(&b.place())
}

/// Returns a whole pack of 52 or 54 cards, in ascending order.
pub(crate) fn sorted_pack(size: usize) -> Vec<PackCard> {
    let mut pack = Vec::new();
    for rank in RANKS {
        pack.extend(SUITS.map(|suit| PackCard::Ordinary(Card::new(suit, rank))));
    }
    if size == WITH_JOKERS {
        pack.extend([PackCard::BlackJoker, PackCard::RedJoker]);
    }
    pack
}

impl Display for PackCard {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            PackCard::Ordinary(card) => card.fmt(f),
            PackCard::BlackJoker => f.write_str("BJ"),
            PackCard::RedJoker => f.write_str("RJ"),
        }
    }
}
