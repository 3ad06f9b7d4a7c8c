//! The moves that the rules do not allow.

use lab_cards::Card;
use lab_kit::{Text, text};

/// The reason why a move was refused. A refused move changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Illegal {
    Bust,
    HandIsFull,
    /// The stake is too high. The number is the most that the player could still add.
    TooDear(u64),
    NotInShoe(Card),
}

impl Illegal {
    pub(crate) fn explain(self) -> Text<String> {
        match self {
            Illegal::Bust => text!("The hand is bust.", "这手牌已经爆牌。").to_strings(),
            Illegal::HandIsFull => text!(
                "A hand has five cards at most.",
                "一手牌最多 5 张，不能再要牌。"
            )
            .to_strings(),
            Illegal::TooDear(0) => text!(
                "All your money is staked already.",
                "筹码已全部押上，不能再加注。"
            )
            .to_strings(),
            Illegal::TooDear(spare) => text!(
                "You have only {spare} that is not staked yet.",
                "筹码不足，最多还能加注 {spare}。"
            )
            .to_strings(),
            Illegal::NotInShoe(card) => text!(
                "{card} has been dealt since the last shuffle.",
                "{card} 已经发出，不在牌靴中。"
            )
            .to_strings(),
        }
    }
}
