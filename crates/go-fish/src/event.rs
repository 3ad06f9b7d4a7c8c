//! The events of a game, and the line of output for each.

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Rank};
use lab_kit::spaced;

/// A seat at the table. It is stored from 0, and displayed from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seat(pub(crate) usize);

impl Display for Seat {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

/// One player's request to another for all the cards of a rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ask {
    pub(crate) asker: Seat,
    pub(crate) target: Seat,
    pub(crate) rank: Rank,
}

#[derive(Debug, Clone)]
pub(crate) enum Event {
    IsDealt(Seat, Card),
    Holds(Seat, Vec<Card>),
    Books(Seat, Rank),
    Draws(Seat, Card),
    /// The target handed over these cards.
    Takes(Ask, Vec<Card>),
    /// The asker drew this card instead. The stock can be empty only with three or more players.
    Fishes(Ask, Option<Card>),
    Score(Vec<usize>),
    /// The players with the most books.
    Winners(Vec<Seat>),
}

impl Event {
    /// Prints the event's line of output, as the assignment specifies. Dealing a card prints
    /// nothing.
    pub(crate) fn print(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Event::IsDealt(..) => Ok(()),
            Event::Holds(seat, cards) => writeln!(f, "{seat} holds {}", spaced(cards)),
            Event::Books(seat, rank) => writeln!(f, "{seat} books {rank}"),
            Event::Draws(seat, card) => writeln!(f, "{seat} draws {card}"),
            Event::Takes(Ask { asker, rank, .. }, cards) => {
                writeln!(f, "{asker} asks {rank}, takes {}", spaced(cards))
            }
            Event::Fishes(Ask { asker, rank, .. }, card) => {
                writeln!(f, "{asker} asks {rank}, fishes {}", spaced(card))
            }
            Event::Score(books) => writeln!(f, "books: {}", spaced(books)),
            Event::Winners(seats) => match seats[..] {
                [seat] => writeln!(f, "winner: {seat}"),
                _ => writeln!(f, "winner: none"),
            },
        }
    }
}
