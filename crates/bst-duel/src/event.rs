//! The events of a duel, and the line of output for each.

use std::fmt::{self, Display, Formatter};

use lab_cards::Card;
use lab_kit::{Text, spaced};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    User,
    Computer,
}

impl Side {
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn other(self) -> Side {
        match self {
            Side::User => Side::Computer,
            Side::Computer => Side::User,
        }
    }

    pub(crate) fn name(self) -> Text {
        match self {
            Side::User => Text::new("user", "用户"),
            Side::Computer => Text::new("computer", "电脑"),
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name().en)
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Event {
    Preorder(Side, Vec<Card>),
    Inorder(Side, Vec<Card>),
    /// The card that was played, and the preorder of the remaining tree.
    Plays(Side, Card, Vec<Card>),
    Passes(Side),
    Wins(Side),
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Event::Preorder(side, cards) => write!(f, "{side} preorder: {}", spaced(cards)),
            Event::Inorder(side, cards) => write!(f, "{side} inorder: {}", spaced(cards)),
            Event::Plays(side, card, left) => {
                write!(f, "{side} plays {card}, tree: {}", spaced(left))
            }
            Event::Passes(side) => write!(f, "{side} passes"),
            Event::Wins(side) => write!(f, "winner: {side}"),
        }
    }
}
