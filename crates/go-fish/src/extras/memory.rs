//! What any player can deduce by listening to the requests and the answers.

use lab_cards::Rank;

use crate::event::{Ask, Event, Seat};

/// What is known about one player and one rank. The greater the value, the better it is to ask that
/// player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clue {
    /// The player has drawn this many unseen cards since last being known not to have the rank.
    MayHold(usize),
    /// The player asked for the rank, which is allowed only to someone who holds it.
    Holds,
}

/// A clue for each player and each rank. It stores no cards, so it cannot reveal any.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Memory {
    clues: Vec<[Clue; Rank::ALL.len()]>,
}

impl Memory {
    pub(crate) fn new(players: usize) -> Memory {
        let clues = vec![[Clue::MayHold(0); Rank::ALL.len()]; players];
        Memory { clues }
    }

    pub(crate) fn clue(&self, seat: Seat, rank: Rank) -> Clue {
        self.clues[seat.0][rank.index()]
    }

    /// Learns from the public part of `event`. For a drawn card, that is only whether it had the
    /// requested rank, because the asker must show such a card to take another turn.
    pub(crate) fn hear(&mut self, event: &Event) {
        match *event {
            Event::IsDealt(seat, _) | Event::Draws(seat, _) => self.drew_unseen(seat),
            Event::Takes(ask, _) => self.asked(ask),
            Event::Fishes(ask, card) => {
                self.asked(ask);
                if card.is_some_and(|card| card.rank != ask.rank) {
                    self.drew_unseen(ask.asker);
                }
            }
            // Nobody can ask for a rank after its book is complete, so its clues are harmless.
            Event::Books(..) | Event::Holds(..) | Event::Score(_) | Event::Winners(_) => {}
        }
    }

    /// Whatever the answer was, the asker now has the rank and the target does not.
    fn asked(
        &mut self,
        Ask {
            asker,
            target,
            rank,
        }: Ask,
    ) {
        self.clues[asker.0][rank.index()] = Clue::Holds;
        self.clues[target.0][rank.index()] = Clue::MayHold(0);
    }

    fn drew_unseen(&mut self, seat: Seat) {
        for clue in &mut self.clues[seat.0] {
            if let Clue::MayHold(unseen) = clue {
                *unseen += 1;
            }
        }
    }
}
