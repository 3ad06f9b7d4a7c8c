//! Tests the static list against `Vec` and its stable sort.

use proptest::prelude::*;
use radix_deck::StaticList;

#[test]
fn a_pass_moves_no_item() {
    let mut list = StaticList::new([2, 0, 1]);
    let addresses = |list: &StaticList<usize>| list.iter().map(std::ptr::from_ref).collect();
    let before: Vec<_> = addresses(&list);
    list.sort_pass(3, |&number| number);
    assert_eq!(addresses(&list), [before[1], before[2], before[0]]);
}

#[test]
fn a_million_cells_are_sorted_walked_and_dropped() {
    let mut list = StaticList::new((0..1_000_000).rev());
    list.sort_pass(1000, |number| number % 1000);
    list.sort_pass(1000, |number| number / 1000);
    assert!(list.iter().copied().eq(0..1_000_000));
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn each_pass_agrees_with_a_stable_sort(
        mut model in prop::collection::vec(0..1000usize, 0..60),
        radixes in prop::collection::vec(1..15usize, 1..4),
    ) {
        let mut list = StaticList::new(model.clone());
        prop_assert!(list.is_valid() && list.iter().eq(&model));
        for radix in radixes {
            list.sort_pass(radix, |number| number % radix);
            model.sort_by_key(|number| number % radix);
            prop_assert!(list.is_valid());
            prop_assert!(list.iter().eq(&model));
        }
    }
}
