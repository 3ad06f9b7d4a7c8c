//! What anyone at the table can know by listening.

use lab_cards::Rank;

use crate::event::{Ask, Event, Seat};

/// What is known of one player and one rank. A greater value is a better place to ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clue {
    /// They have drawn this many unseen cards since they were last known to lack the rank.
    MayHold(usize),
    /// They asked for it, which only a holder may do.
    Holds,
}

/// A clue for each player and rank. It holds no card, so it can give none away.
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

    /// Takes in the public part of `event`. Of a fished card that is only whether it was
    /// the rank asked for, which the asker must show to go again.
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
            // Nobody can ask for a booked rank again, so its clues do no harm.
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
