//! The best strategy and its exact expected gain, for a round dealt from a full shoe.
//!
//! What can still happen depends on which cards have left the shoe, and not on their order. So
//! every value is calculated once for each *composition* of a hand (how many cards of each value it
//! has), starting with the largest hands. A casino game has about 3,000 compositions, but tens of
//! millions of orders.
//!
//! The *worth* of a move is the average amount paid back to the player for a bet of 1: 2 for a win,
//! 1 for a draw and 0 for a loss, minus any stake that is added later. A bust and a dealer's
//! natural are then both worth 0, so the dealer's check for a natural (the *peek*) needs no
//! separate calculation.

mod chart;
mod dealer;
mod hands;
mod kinds;
mod simulation;
mod split;
mod worth;

#[cfg(test)]
mod tests;

use itertools::{Itertools, iproduct};
use lab_cards::Rank;

use crate::extras::house::House;
use dealer::Dealer;
use hands::{HandId, Hands};
use kinds::{ByKind, Counts, Kind, Kinds, MOST_KINDS};
use worth::Worths;

pub(crate) use chart::{Chart, Row};
pub(crate) use simulation::{Simulation, Tally};
pub(crate) use worth::Move;

/// The amount paid back for a natural, which pays 3 to 2.
const NATURAL_WORTH: f64 = 2.5;

/// The worth of every move, for every hand against every up-card.
#[derive(Debug)]
pub(crate) struct Odds {
    house: House,
    kinds: Kinds,
    hands: Hands,
    dealer: Dealer,
    /// Indexed by hand, and then by the kind of the dealer's up-card.
    worths: Vec<[Worths; MOST_KINDS]>,
}

impl Odds {
    pub(crate) fn new(house: House) -> Odds {
        let kinds = Kinds::new(&house);
        let hands = Hands::new(&house, &kinds, House::player_may_hit);
        let mut odds = Odds {
            dealer: Dealer::new(&house, &kinds),
            worths: vec![[Worths::BUST; MOST_KINDS]; hands.len()],
            house,
            kinds,
            hands,
        };
        let ids = odds.hands.largest_first().collect_vec();
        let standing = odds.worths_of_standing(&ids, |counts| counts);
        for (id, standing) in ids.into_iter().zip(standing) {
            odds.weigh_moves(id, standing);
        }
        if house.casino.is_some() {
            odds.kinds.all().for_each(|kind| odds.weigh_split(kind));
        }
        odds
    }

    /// Returns the player's average gain in a round, as a fraction of the bet.
    pub(crate) fn expectation(&self) -> f64 {
        let mut worth = 0.0;
        for (up, first, second) in iproduct!(self.kinds.all(), self.kinds.all(), self.kinds.all()) {
            let chance = self.kinds.chance_of_dealing(&[up, first, second]);
            worth += chance * self.worth_as_dealt(self.hands.of([first, second]), up);
        }
        worth - 1.0
    }

    /// Returns the ranks that the dealer may show, each with the probability that the dealer goes
    /// bust. This is the probability before the peek, and before the player has any cards.
    pub(crate) fn dealer_busts(&self) -> Vec<(Vec<&'static str>, f64)> {
        let chances = self.dealer.bust_chances(&self.kinds);
        let named = |up| (self.kinds.names(up), chances[up]);
        self.kinds.all().map(named).collect()
    }

    /// Returns each move that these cards allow, the best first, with its average gain for a bet of
    /// 1. It assumes that the dealer has already peeked and has no natural.
    pub(crate) fn advice(
        &self,
        ranks: impl IntoIterator<Item = Rank>,
        up: Rank,
    ) -> Vec<(Move, f64)> {
        let id = self
            .hands
            .of(ranks.into_iter().map(|rank| self.kinds.of(rank)));
        let up = self.kinds.of(up);
        let no_natural = self.chance_of_no_natural(self.hands[id].counts, up);
        let moves = self.worths(id, up).moves();
        let gains = moves.map(|(action, worth)| (action, worth / no_natural - 1.0));
        gains.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect()
    }

    fn worths(&self, id: HandId, up: Kind) -> &Worths {
        &self.worths[id.index()][up]
    }

    /// `gone` maps the cards of a hand to all the cards that have left the shoe.
    fn worths_of_standing(&self, ids: &[HandId], gone: impl Fn(Counts) -> Counts) -> Vec<ByKind> {
        let hands = ids
            .iter()
            .map(|&id| (gone(self.hands[id].counts), self.hands[id].score.total));
        self.dealer
            .worths_of_standing(&self.kinds, &hands.collect_vec())
    }

    /// Calculates the worth of hitting and of doubling. The larger hands must be done already.
    fn weigh_moves(&mut self, id: HandId, standing: ByKind) {
        let hand = self.hands[id];
        let may_double = self.house.casino.is_some() && hand.score.cards == 2;
        for up in self.kinds.all() {
            let hit =
                || self.after_one_card(id, hand.counts, up, |next| self.worths(next, up).best().1);
            let double = || self.doubled(id, hand.counts, up, |next| self.worths(next, up).stand);
            self.worths[id.index()][up] = Worths {
                stand: standing[up],
                hit: hand.may_draw.then(hit),
                double: (hand.may_draw && may_double).then(double),
                split: None,
            };
        }
    }

    /// Averages `worth` over the hands that hand `id` can become with one more card, when the
    /// up-card and the cards in `gone` have left the shoe.
    fn after_one_card(
        &self,
        id: HandId,
        gone: Counts,
        up: Kind,
        mut worth: impl FnMut(HandId) -> f64,
    ) -> f64 {
        let chances = self.kinds.chances_of_next(gone.with(up));
        let possible = self.kinds.all().filter(|&kind| chances[kind] > 0.0);
        possible
            .map(|kind| chances[kind] * worth(self.hands[id].next[kind]))
            .sum()
    }

    /// Like [`Odds::after_one_card`], but with a second stake on the hand, as in a double or a
    /// split.
    fn doubled(&self, id: HandId, gone: Counts, up: Kind, worth: impl FnMut(HandId) -> f64) -> f64 {
        // The second stake is placed only if the peek found no natural.
        2.0 * self.after_one_card(id, gone, up, worth) - self.chance_of_no_natural(gone, up)
    }

    fn worth_as_dealt(&self, id: HandId, up: Kind) -> f64 {
        let hand = &self.hands[id];
        if !self.house.is_natural(hand.score) {
            return self.worths(id, up).best().1;
        }
        // If both sides have a natural, the round is a draw.
        let no_natural = self.chance_of_no_natural(hand.counts, up);
        no_natural * NATURAL_WORTH + (1.0 - no_natural)
    }

    fn chance_of_no_natural(&self, gone: Counts, up: Kind) -> f64 {
        let chances = self.kinds.chances_of_next(gone.with(up));
        let is_natural = |&hole: &Kind| {
            let ranks = [up, hole].map(|kind| self.kinds.rank(kind));
            self.house.is_natural(self.house.score(ranks))
        };
        let natural: f64 = self
            .kinds
            .all()
            .filter(is_natural)
            .map(|hole| chances[hole])
            .sum();
        1.0 - natural
    }
}
