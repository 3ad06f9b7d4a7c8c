//! The record of a finished round.

use std::fmt::{self, Display, Formatter};

use lab_kit::{Text, spaced, text};

use crate::player::Outcome;
use crate::{Hand, Rules};

/// A finished round. `Display` writes its line of output, without the round's number.
#[derive(Debug, Clone)]
pub struct Round {
    pub(crate) rules: Rules,
    pub(crate) player: Hand,
    pub(crate) dealer: Hand,
    pub(crate) outcome: Outcome,
    pub(crate) stake: u64,
    /// The player's money after the round.
    pub(crate) money: u64,
}

impl Round {
    /// Returns the player's final hand.
    pub fn player(&self) -> &Hand {
        &self.player
    }

    /// Returns the dealer's final hand.
    pub fn dealer(&self) -> &Hand {
        &self.dealer
    }

    /// Returns the final stake.
    pub fn stake(&self) -> u64 {
        self.stake
    }

    /// Describes in a few words how the round changed the player's money.
    pub(crate) fn result(&self) -> Text<String> {
        self.outcome.in_words(self.stake)
    }
}

impl Outcome {
    /// Describes this outcome for a player who wins or loses `amount`.
    pub(crate) fn in_words(self, amount: u64) -> Text<String> {
        match self {
            Outcome::Win => text!("wins {amount}", "赢 {amount}").to_strings(),
            Outcome::Loss => text!("loses {amount}", "输 {amount}").to_strings(),
            Outcome::Draw => text!("ties", "平局").to_strings(),
        }
    }
}

impl Display for Round {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (side, hand) in [("player", &self.player), ("dealer", &self.dealer)] {
            let (cards, total) = (spaced(hand.cards()), hand.total(&self.rules));
            write!(f, "{side} {cards} = {total}, ")?;
        }
        let outcome = match self.outcome {
            Outcome::Win => "win",
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
        };
        write!(f, "{outcome} {}, money {}", self.stake, self.money)
    }
}
