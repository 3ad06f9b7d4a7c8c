//! The two keys of a card. Radix sort treats them like the digits of a number.

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Rank, Suit};
use lab_kit::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Suit,
    Rank,
}

impl Key {
    pub(crate) const ALL: [Key; 2] = [Key::Suit, Key::Rank];

    /// Returns the keys of the two passes, in order, when `self` is the primary key.
    pub(crate) fn passes(self) -> [Key; 2] {
        // starter: hole passes
        // The primary key goes last. The last pass decides the order, and earlier passes only break
        // its ties.
        match self {
            Key::Suit => [Key::Rank, Key::Suit],
            Key::Rank => [Key::Suit, Key::Rank],
        }
    }

    /// Returns the number of buckets.
    pub(crate) fn radix(self) -> usize {
        match self {
            Key::Suit => Suit::ALL.len(),
            Key::Rank => Rank::ALL.len(),
        }
    }

    /// Returns the bucket of `card` under this key, counted from 0.
    pub(crate) fn digit(self, card: Card) -> usize {
        // starter: hole digit
        match self {
            Key::Suit => card.suit.index(),
            Key::Rank => card.rank.index(),
        }
    }

    /// Returns the name of the key, for display.
    pub(crate) fn name(self) -> Text {
        match self {
            Key::Suit => Text::new("suit", "花色"),
            Key::Rank => Text::new("rank", "点数"),
        }
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name().en)
    }
}
