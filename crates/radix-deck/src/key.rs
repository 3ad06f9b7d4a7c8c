//! The two keys of a card, which play the part of a number's digits.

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

    /// The order of the passes when this key leads.
    pub(crate) fn passes(self) -> [Key; 2] {
        // starter: hole passes
        // It goes last, since the last pass has the final word and earlier ones only settle its
        // ties.
        match self {
            Key::Suit => [Key::Rank, Key::Suit],
            Key::Rank => [Key::Suit, Key::Rank],
        }
    }

    /// The number of buckets.
    pub(crate) fn radix(self) -> usize {
        match self {
            Key::Suit => Suit::ALL.len(),
            Key::Rank => Rank::ALL.len(),
        }
    }

    /// The bucket that `card` goes to.
    pub(crate) fn digit(self, card: Card) -> usize {
        // starter: hole digit
        match self {
            Key::Suit => card.suit.index(),
            Key::Rank => card.rank.index(),
        }
    }

    /// What people call the key.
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
