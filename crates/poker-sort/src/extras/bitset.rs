//! Sorts a hand without comparisons, by storing it as a set of 52 bits.
//!
//! Each card has its own bit, and a higher card has a higher bit. So after the cards are inserted,
//! they can be read out in order. This takes O(1) for each card. It works only because there are
//! few possible cards and none appears twice.

use lab_cards::{Card, Rank, Suit};

/// Bit i is set if card i of [`Card::deck`] is in the set.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct CardSet(u64);

impl CardSet {
    pub(crate) fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.index();
    }

    pub(crate) fn contains(self, card: Card) -> bool {
        self.0 & (1 << card.index()) != 0
    }

    pub(crate) fn pop_highest(&mut self) -> Option<Card> {
        // The processor finds the highest set bit in one step.
        let index = self.0.checked_ilog2()? as usize;
        self.0 ^= 1 << index;
        let suits = Suit::ALL.len();
        Some(Card::new(
            Suit::ALL[index % suits],
            Rank::ALL[index / suits],
        ))
    }
}

/// Sorts `cards` in descending order. They must all be different.
pub(crate) fn bitset_sort(cards: &mut [Card]) {
    let mut set = CardSet::default();
    for &card in cards.iter() {
        set.insert(card);
    }
    for place in cards {
        *place = set.pop_highest().expect("no card comes twice");
    }
}

#[cfg(test)]
mod tests {
    use lab_cards::Card;
    use proptest::prelude::*;
    use proptest::sample::subsequence;

    use super::bitset_sort;
    use crate::{highest_first, insertion_sort};

    proptest! {
        #![proptest_config(lab_kit::testing::seeded())]

        #[test]
        fn it_agrees_with_the_insertion_sort(
            mut cards in subsequence(Card::deck(), 0..=52).prop_shuffle(),
        ) {
            let mut expected = cards.clone();
            insertion_sort(&mut expected, highest_first);
            bitset_sort(&mut cards);
            prop_assert_eq!(cards, expected);
        }
    }
}
