//! A player's money, stake and record.

use std::mem;

use crate::illegal::Illegal;

/// How a round ended for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win,
    Loss,
    Draw,
}

/// A player. The fields are private, so the money can change only when a round is settled.
#[derive(Debug, Clone)]
pub(crate) struct Player {
    /// A million wins of four billion each would overflow a `u32`, but fit easily in a `u64`.
    money: u64,
    /// The part of the money that is at risk in this round.
    stake: u64,
    record: Record,
}

/// The numbers of wins, losses and draws.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Record {
    pub(crate) wins: usize,
    pub(crate) losses: usize,
    pub(crate) draws: usize,
}

impl Player {
    pub(crate) fn new(money: u64) -> Player {
        Player {
            money,
            stake: 0,
            record: Record::default(),
        }
    }

    pub(crate) fn money(&self) -> u64 {
        self.money
    }

    pub(crate) fn stake(&self) -> u64 {
        self.stake
    }

    /// Returns the money that is not staked.
    pub(crate) fn spare(&self) -> u64 {
        self.money - self.stake
    }

    pub(crate) fn record(&self) -> Record {
        self.record
    }

    /// Adds `amount` to the stake. The stake can never be more than the money.
    pub(crate) fn stake_more(&mut self, amount: u64) -> Result<(), Illegal> {
        if amount > self.spare() {
            return Err(Illegal::TooDear(self.spare()));
        }
        self.stake += amount;
        Ok(())
    }

    /// Wins or loses the stake according to `outcome`, and adds the round to the record. Resets the
    /// stake to 0, and returns what it was.
    pub(crate) fn settle(&mut self, outcome: Outcome) -> u64 {
        // starter: hole settle
        let stake = mem::take(&mut self.stake);
        match outcome {
            Outcome::Win => {
                self.money = self.money.saturating_add(stake);
                self.record.wins += 1;
            }
            Outcome::Loss => {
                self.money -= stake;
                self.record.losses += 1;
            }
            Outcome::Draw => self.record.draws += 1,
        }
        stake
    }

    // starter: omit
    /// Settles a round in which any amount may be paid back for the stake.
    pub(crate) fn settle_for(&mut self, returned: u64) {
        let stake = mem::take(&mut self.stake);
        self.money = (self.money - stake).saturating_add(returned);
        self.record.wins += usize::from(returned > stake);
        self.record.losses += usize::from(returned < stake);
        self.record.draws += usize::from(returned == stake);
    }
}
