//! Tests bubble sort against the standard stable sort, and its costs against the textbook's.

use std::cell::Cell;

use four_deal::bubble_sort;
use proptest::prelude::*;

/// The comparisons and the swaps that sorting `numbers` takes.
fn costs(mut numbers: Vec<u8>) -> (usize, usize) {
    let (comparisons, swaps) = (Cell::new(0), Cell::new(0));
    bubble_sort(&mut numbers, |a, b| {
        comparisons.update(|count| count + 1);
        swaps.update(|count| count + usize::from(a > b));
        a.cmp(b)
    });
    (comparisons.get(), swaps.get())
}

#[test]
fn a_hand_of_13_takes_from_12_to_78_comparisons() {
    assert_eq!(costs((0..13).collect()), (12, 0));
    assert_eq!(costs((0..13).rev().collect()), (78, 78));
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_sort_is_stable(keys in prop::collection::vec(0..8u8, 0..40)) {
        let mut items: Vec<(usize, u8)> = keys.into_iter().enumerate().collect();
        let mut model = items.clone();
        bubble_sort(&mut items, |a, b| a.1.cmp(&b.1));
        model.sort_by_key(|&(_, key)| key);
        prop_assert_eq!(items, model);
    }

    #[test]
    fn there_is_one_swap_for_each_inversion(numbers in prop::collection::vec(0..20u8, 0..40)) {
        let greater_before = |at: usize| numbers[..at].iter().filter(|&&n| n > numbers[at]).count();
        let inversions: usize = (0..numbers.len()).map(greater_before).sum();
        prop_assert_eq!(costs(numbers).1, inversions);
    }
}
