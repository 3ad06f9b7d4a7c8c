//! The packs with the most copies of one card, and with the most repeated cards.

use lab_cards::Random;

use crate::Problem;
use crate::card::{WITH_JOKERS, WITHOUT_JOKERS, sorted_pack};

pub(super) fn all(random: &mut Random, missing: usize) -> Vec<(&'static str, Problem)> {
    // The highest cards have become copies of the lowest.
    let copies = |pack_size: usize| {
        let mut cards = sorted_pack(pack_size);
        let (lowest, kept) = (cards[0], pack_size.saturating_sub(missing));
        cards[kept..].fill(lowest);
        cards
    };
    // Each of the lowest cards has become a copy of one of the highest.
    let mut pairs = sorted_pack(WITH_JOKERS);
    let repeated = missing.min(WITH_JOKERS / 2);
    pairs.copy_within(WITH_JOKERS - repeated.., 0);

    let mut shuffled = |kitty_size, mut cards: Vec<_>| {
        random.shuffle(&mut cards);
        Problem { kitty_size, cards }
    };
    vec![
        ("most-copies", shuffled(2, copies(WITH_JOKERS))),
        ("no-jokers", shuffled(0, copies(WITHOUT_JOKERS))),
        ("most-repeated", shuffled(10, pairs)),
    ]
}
