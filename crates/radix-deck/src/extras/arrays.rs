//! The same passes for a very long list, with an array for each bucket.
//!
//! After a pass, neighbours in the static list lie far apart in memory, and each link must be read
//! before the next can be. So once the list outgrows the processor's cache, a traversal mostly
//! waits. These buckets copy the cards instead, and are always read and written in order.

use lab_cards::Card;

use crate::Pass;
use crate::key::Key;

/// A static list of this many cards still fits in the cache.
pub(crate) const MOST_FOR_THE_LIST: usize = 50_000;

/// Like [`crate::radix_sort`].
pub(crate) fn radix_sort(cards: &[Card], leading: Key) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    for key in leading.passes() {
        let mut buckets = vec![Vec::new(); key.radix()];
        for &card in passes.last().map_or(cards, |pass| &pass.order) {
            buckets[key.digit(card)].push(card);
        }
        let order = buckets.concat();
        passes.push(Pass { key, order });
    }
    passes
}

#[cfg(test)]
mod tests {
    use lab_cards::Random;

    use super::*;

    #[test]
    fn each_pass_agrees_with_the_static_list() {
        let mut random = Random::new(1);
        let orders = |passes: Vec<Pass>| Vec::from_iter(passes.into_iter().map(|it| it.order));
        for count in 0..200 {
            let (cards, leading) = (random.cards(count), random.pick(&Key::ALL));
            let expected = orders(crate::radix_sort(&cards, leading));
            assert_eq!(orders(radix_sort(&cards, leading)), expected);
        }
    }
}
