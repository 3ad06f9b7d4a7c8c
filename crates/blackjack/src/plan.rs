//! The assignment's game: one player, who has decided every move in advance.

use lab_cards::Card;

use crate::shoe::Shoe;
use crate::{Round, Rules, Table};

/// The only seat.
const SEAT: usize = 0;

/// What the player means to do in one round.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// The first stake.
    pub bet: u64,
    /// How many cards to take after the first two, as far as the rules allow.
    pub hits: usize,
    /// What to add to the stake after each of those that does not bust the hand.
    pub raise: u64,
}

impl Table {
    /// Seats one player with `money`. The `shoe` is drawn in order, over and over.
    ///
    /// # Panics
    ///
    /// If the shoe is empty.
    pub fn new(rules: Rules, money: u64, shoe: Vec<Card>) -> Table {
        Table::with_players(rules, Shoe::cycle(shoe), 1, money)
    }

    /// The player's money.
    pub fn money(&self) -> u64 {
        self.players()[SEAT].money()
    }

    /// Plays one round, unless the player has no money left.
    pub fn play_round(&mut self, plan: Plan) -> Option<Round> {
        // starter: hole play_round
        if self.money() == 0 {
            return None;
        }
        self.raise_as_allowed(plan.bet);
        self.deal();
        for _ in 0..plan.hits {
            if self.hit(SEAT).is_err() {
                break;
            }
            self.raise_as_allowed(plan.raise);
        }
        self.finish().pop()
    }

    /// A plan cannot know the money or the cards, so it is cut down instead of refused.
    fn raise_as_allowed(&mut self, wanted: u64) {
        let affordable = wanted.min(self.players()[SEAT].spare());
        // This can fail only for a bust hand, which rightly goes without.
        let _ = self.raise(SEAT, affordable);
    }
}
