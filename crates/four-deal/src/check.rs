//! The check that each card of the pack is there exactly once.

use crate::card::{PackCard, WITH_JOKERS, sorted_pack};

/// What is wrong with a deal. Each list names a card once, and is sorted lowest first.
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

/// How often each card is among `cards`, indexed by its [place](PackCard::place).
pub(crate) fn count_copies(cards: &[PackCard]) -> [usize; WITH_JOKERS] {
    // starter: hole count_copies
    let mut copies = [0; WITH_JOKERS];
    for card in cards {
        copies[card.place()] += 1;
    }
    copies
}

/// Compares `cards` with a whole pack of `pack_size` cards, in O(n) time.
pub(crate) fn check(cards: &[PackCard], pack_size: usize) -> Verdict {
    // starter: hole check
    let copies = count_copies(cards);
    let mut verdict = Verdict::default();
    // Going through a sorted pack leaves both lists sorted, with no card twice.
    for card in sorted_pack(pack_size) {
        match copies[card.place()] {
            0 => verdict.missing.push(card),
            1 => {}
            _ => verdict.repeated.push(card),
        }
    }
    verdict
}
