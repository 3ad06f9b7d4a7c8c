//! The cards that a player or the dealer holds.

use lab_cards::Card;

use crate::{Points, Rules};

/// One side's cards in one round, in the order in which they were taken.
///
/// ```
/// use blackjack::{Hand, Rules};
///
/// let mut hand = Hand::new();
/// hand.push("SK".parse()?);
/// hand.push("H9".parse()?);
/// assert_eq!(hand.total(&Rules::HALF).to_string(), "9.5");
/// assert!(hand.is_bust(&Rules::FACE));
/// # Ok::<(), lab_cards::ParseCardError>(())
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `push` | O(1), amortised |
/// | `total`, `is_bust`, `may_hit` | O(k) for k cards, and the rules limit k to 5 |
#[derive(Debug, Clone, Default)]
pub struct Hand {
    cards: Vec<Card>,
}

impl Hand {
    /// Creates an empty hand.
    pub fn new() -> Hand {
        Hand::default()
    }

    /// Adds a card.
    pub fn push(&mut self, card: Card) {
        self.cards.push(card);
    }

    /// Returns the cards in the order in which they were taken.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Returns the total points of the cards under `rules`.
    pub fn total(&self, rules: &Rules) -> Points {
        // starter: hole total
        self.cards.iter().map(|card| rules.points(card.rank)).sum()
    }

    /// Whether the hand is bust, which means that its total is over the limit.
    pub fn is_bust(&self, rules: &Rules) -> bool {
        self.total(rules) > rules.limit
    }

    /// Whether `rules` allow this hand to take another card.
    pub fn may_hit(&self, rules: &Rules) -> bool {
        // starter: hole may_hit
        !self.is_bust(rules) && self.cards.len() < rules.most_cards
    }

    /// Checks the invariant: the rules allowed the hand to take its last card. A total only grows,
    /// so they also allowed the earlier cards.
    pub fn is_valid(&self, rules: &Rules) -> bool {
        let mut before_last = self.clone();
        before_last.cards.pop();
        before_last.may_hit(rules)
    }
}
