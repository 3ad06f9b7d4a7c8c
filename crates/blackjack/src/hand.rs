//! The cards that one side holds.

use lab_cards::Card;

use crate::{Points, Rules};

/// The cards of one side in one round, in the order taken.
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
/// | `total`, `is_bust`, `may_hit` | O(k) for k cards, and the rules keep k to 5 |
#[derive(Debug, Clone, Default)]
pub struct Hand {
    cards: Vec<Card>,
}

impl Hand {
    /// A hand with no cards.
    pub fn new() -> Hand {
        Hand::default()
    }

    /// Adds a card.
    pub fn push(&mut self, card: Card) {
        self.cards.push(card);
    }

    /// The cards in the order taken.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// What the cards count together.
    pub fn total(&self, rules: &Rules) -> Points {
        // starter: hole total
        self.cards.iter().map(|card| rules.points(card.rank)).sum()
    }

    /// Whether the total is over the limit.
    pub fn is_bust(&self, rules: &Rules) -> bool {
        self.total(rules) > rules.limit
    }

    /// Whether the rules allow another card.
    pub fn may_hit(&self, rules: &Rules) -> bool {
        // starter: hole may_hit
        !self.is_bust(rules) && self.cards.len() < rules.most_cards
    }

    /// Checks the invariant of a hand in play: the rules allowed its last card. Totals only
    /// grow, so they allowed the earlier ones too.
    pub fn is_valid(&self, rules: &Rules) -> bool {
        let mut before_last = self.clone();
        before_last.cards.pop();
        before_last.may_hit(rules)
    }
}
