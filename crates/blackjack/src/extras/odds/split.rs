//! The worth of splitting a pair.
//!
//! Each half is played like an ordinary hand with the same cards, whatever the other half draws.
//! Cards that do not affect any decision do not change the odds. So the two halves have the same
//! worth: that of a single hand, when the pair's other card has left the shoe.

use std::mem;

use itertools::Itertools;
use lab_cards::Rank;

use super::hands::HandId;
use super::kinds::{ByKind, Kind};
use super::{Move, Odds};

impl Odds {
    /// Calculates the worth of splitting two cards of `kind`. All other moves must be done already.
    pub(super) fn weigh_split(&mut self, kind: Kind) {
        let (single, pair) = (self.hands.of([kind]), self.hands.of([kind, kind]));
        let playing = self.weigh_halves(kind);
        let gone = self.hands[pair].counts;
        let worth = |up| self.doubled(single, gone, up, |id| playing[id.index()][up]);
        let worths = self.kinds.all().map(worth).collect_vec();
        for (pair, worth) in self.worths[pair.index()].iter_mut().zip(worths) {
            pair.split = Some(worth);
        }
    }

    /// Returns the move for one half of a split pair of `kind`. A split ace must stand after its
    /// second card.
    pub(super) fn move_after_split(&self, kind: Kind, id: HandId, up: Kind) -> Move {
        if self.kinds.rank(kind) == Rank::Ace {
            return Move::Stand;
        }
        let worths = self.worths(id, up);
        worths.restricted(self.house.doubles_after_split()).best().0
    }

    /// For each hand and up-card, returns the worth of a half that has become that hand.
    fn weigh_halves(&self, kind: Kind) -> Vec<ByKind> {
        let ids = self.hands_of_a_half(kind);
        let mut standing = vec![ByKind::default(); self.hands.len()];
        let mut playing = standing.clone();
        let worths = self.worths_of_standing(&ids, |counts| counts.with(kind));
        for (id, worths) in ids.into_iter().zip(worths) {
            standing[id.index()] = worths;
            let gone = self.hands[id].counts.with(kind);
            for up in self.kinds.all() {
                playing[id.index()][up] = match self.move_after_split(kind, id, up) {
                    Move::Hit => {
                        self.after_one_card(id, gone, up, |next| playing[next.index()][up])
                    }
                    Move::Double => self.doubled(id, gone, up, |next| standing[next.index()][up]),
                    Move::Stand | Move::Split => worths[up],
                };
            }
        }
        playing
    }

    /// Returns the hands that a half can become against any up-card, the largest first. They are a
    /// small part of all the hands.
    fn hands_of_a_half(&self, kind: Kind) -> Vec<HandId> {
        let single = self.hands.of([kind]);
        let mut is_reached = vec![false; self.hands.len()];
        let mut waiting = self.hands[single].next.to_vec();
        while let Some(id) = waiting.pop() {
            let is_new = !mem::replace(&mut is_reached[id.index()], true);
            let draws = |up| self.move_after_split(kind, id, up) != Move::Stand;
            if is_new && self.kinds.all().any(draws) {
                waiting.extend(self.hands[id].next);
            }
        }
        let ids = self.hands.largest_first();
        ids.filter(|id| is_reached[id.index()]).collect()
    }
}
