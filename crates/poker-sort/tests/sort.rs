//! Tests the comparator and the sort, against the standard library's.

use lab_cards::Card;
use poker_sort::{highest_first, insertion_sort};
use proptest::prelude::*;

#[test]
fn highest_first_turns_the_usual_order_round() {
    for a in Card::deck() {
        for b in Card::deck() {
            assert_eq!(highest_first(&a, &b), b.cmp(&a), "{a} against {b}");
        }
    }
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    /// Only the first of each pair is compared, so the second shows whether ties kept their order.
    #[test]
    fn insertion_sort_agrees_with_a_stable_sort(
        mut pairs in prop::collection::vec((0..8u8, any::<u8>()), 0..40),
    ) {
        let mut expected = pairs.clone();
        expected.sort_by_key(|pair| pair.0);
        insertion_sort(&mut pairs, |a, b| a.0.cmp(&b.0));
        prop_assert_eq!(pairs, expected);
    }
}
