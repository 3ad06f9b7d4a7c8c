//! The game in the assignment: one player, who has decided every move in advance.

use lab_cards::Card;

use crate::shoe::Shoe;
use crate::{Round, Rules, Table};

/// The seat of the only player.
const SEAT: usize = 0;

/// What the player plans to do in one round.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// The initial stake.
    pub bet: u64,
    /// How many cards to take after the first two, if the rules allow it.
    pub hits: usize,
    /// How much to add to the stake after each extra card that does not bust the hand.
    pub raise: u64,
}

impl Table {
    /// Creates a table for one player with `money`. Cards are drawn from the `shoe` in order, and
    /// after the last card it starts again from the first.
    ///
    /// # Panics
    ///
    /// If the shoe is empty.
    pub fn new(rules: Rules, money: u64, shoe: Vec<Card>) -> Table {
        Table::with_players(rules, Shoe::cycle(shoe), 1, money)
    }

    /// Returns the player's money.
    pub fn money(&self) -> u64 {
        self.players()[SEAT].money()
    }

    /// Plays one round by `plan` and returns its record, or `None` if the player has no money.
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

    /// Raises by `wanted`, or by less if that is all that is allowed. A plan is made without
    /// knowing the money or the cards, so it is reduced instead of refused.
    fn raise_as_allowed(&mut self, wanted: u64) {
        let affordable = wanted.min(self.players()[SEAT].spare());
        // This fails only if the hand is bust, and then there should be no raise.
        let _ = self.raise(SEAT, affordable);
    }
}
