//! Suits, ranks and cards, in their usual order.

use itertools::iproduct;

/// A suit. From lowest to highest, the suits are clubs, diamonds, hearts and spades.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit, lowest first.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// The suit's index in [`Suit::ALL`], from 0 to 3.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// A rank. Two is the lowest, and ace is the highest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, lowest first.
    pub const ALL: [Rank; 13] = [
        Rank::Two,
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
    ];

    /// The rank's index in [`Rank::ALL`], from 0 to 12.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// One of the 52 cards. Cards are compared by rank first, and then by suit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    // The derived `Ord` compares the fields in the order written, so `rank` must come first.
    /// The card's rank.
    pub rank: Rank,
    /// The card's suit.
    pub suit: Suit,
}

impl Card {
    /// The card of this suit and rank.
    pub const fn new(suit: Suit, rank: Rank) -> Card {
        Card { rank, suit }
    }

    /// All 52 cards, lowest first.
    pub fn deck() -> Vec<Card> {
        iproduct!(Rank::ALL, Suit::ALL)
            .map(|(rank, suit)| Card::new(suit, rank))
            .collect()
    }

    /// The card's index in [`Card::deck`], from 0 to 51.
    pub const fn index(self) -> usize {
        self.rank.index() * Suit::ALL.len() + self.suit.index()
    }
}
