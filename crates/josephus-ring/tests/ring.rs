//! Tests the ring against `VecDeque`, and the counting against a version that takes every step.

use std::collections::VecDeque;

use josephus_ring::{Ring, leaving_order};
use proptest::prelude::*;

#[test]
fn a_million_nodes_are_walked_and_dropped() {
    let mut ring = Ring::new();
    (0..1_000_000).for_each(|item| ring.push_back(item));
    assert!(ring.is_valid());
    assert!(ring.iter().copied().eq(0..1_000_000));
}

#[test]
fn whole_laps_are_skipped() {
    let mut ring = Ring::new();
    (0..2).for_each(|item| ring.push_back(item));
    ring.advance(usize::MAX);
    assert_eq!(ring.pop_front(), Some(1));
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_ring_behaves_as_a_deque(steps in prop::collection::vec((0..4u8, 0..30usize), 0..80)) {
        let mut ring = Ring::new();
        let mut model = VecDeque::new();
        for (operation, number) in steps {
            match operation {
                0 => prop_assert_eq!(ring.pop_front(), model.pop_front()),
                1 => {
                    ring.advance(number);
                    model.rotate_left(number.checked_rem(model.len()).unwrap_or(0));
                }
                _ => {
                    ring.push_back(number);
                    model.push_back(number);
                }
            }
            prop_assert!(ring.is_valid());
            prop_assert_eq!(ring.len(), model.len());
            prop_assert!(ring.iter().eq(&model));
        }
    }

    #[test]
    fn the_order_is_that_of_counting_one_by_one(
        first_count in 1..50usize,
        passwords in prop::collection::vec(1..50usize, 1..20),
    ) {
        let mut circle: VecDeque<usize> = (1..=passwords.len()).collect();
        let mut count = first_count;
        for person in leaving_order(first_count, &passwords) {
            (1..count).for_each(|_| circle.rotate_left(1));
            prop_assert_eq!(circle.pop_front(), Some(person));
            count = passwords[person - 1];
        }
        prop_assert!(circle.is_empty());
    }
}
