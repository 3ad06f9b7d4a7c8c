//! Checks that each card of the pack appears exactly once.

use crate::card::{PackCard, WITH_JOKERS, sorted_pack};

/// The missing and the repeated cards of a deal. Each list is in ascending order, and names a card
/// only once.
#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    pub(crate) missing: Vec<PackCard>,
    pub(crate) repeated: Vec<PackCard>,
}

impl Verdict {
    pub(crate) fn is_legal(&self) -> bool {
        self.missing.is_empty() && self.repeated.is_empty()
    }
}

/// Counts how often each card appears in `cards`. The array is indexed by the card's
/// [place](PackCard::place).
pub(crate) fn count_copies(cards: &[PackCard]) -> [usize; WITH_JOKERS] {
    // starter: hole count_copies
    let mut copies = [0; WITH_JOKERS];
    for card in cards {
        copies[card.place()] += 1;
    }
    copies
}

/// Compares `cards` with a whole pack of `pack_size` cards, and returns the missing and the
/// repeated ones. It takes O(n) time.
pub(crate) fn check(cards: &[PackCard], pack_size: usize) -> Verdict {
    // starter: hole check
    let copies = count_copies(cards);
    let mut verdict = Verdict::default();
    // Going through a sorted pack keeps both lists sorted and free of duplicates.
    for card in sorted_pack(pack_size) {
        match copies[card.place()] {
            0 => verdict.missing.push(card),
            1 => {}
            _ => verdict.repeated.push(card),
        }
    }
    verdict
}
