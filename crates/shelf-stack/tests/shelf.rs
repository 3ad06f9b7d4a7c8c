//! Tests the shelf against a sorted `Vec`, and its moves against the minimum.

use std::iter::successors;

use proptest::prelude::*;
use shelf_stack::{Date, NoRoom, Shelf};

#[test]
fn the_largest_delivery_in_the_worst_order_takes_one_move_a_good() {
    let days = successors(Date::new(2020, 1, 1), |date| date.next_day());
    let oldest_first: Vec<Date> = days.take(2000).collect();
    let mut shelf = Shelf::with_capacity(2000);
    assert_eq!(shelf.stock(&oldest_first), Ok(()));
    assert_eq!(shelf.moves(), 2000);
    assert_eq!(shelf.sell(usize::MAX), oldest_first);
}

/// There are few possible dates, so that many are equal.
fn dates() -> impl Strategy<Value = Date> {
    let date = |(year, month, day)| Date::new(year, month, day).expect("it is a real day");
    (2024..=2025u16, 9..=10u8, 9..=11u8).prop_map(date)
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_shelf_behaves_as_a_sorted_vec_in_the_fewest_moves(
        capacity in 0..16usize,
        days in prop::collection::vec((prop::collection::vec(dates(), 0..8), 0..6usize), 0..30),
    ) {
        let mut shelf = Shelf::with_capacity(capacity);
        let mut model: Vec<Date> = Vec::new();
        let mut fewest_moves = 0;
        for (delivery, wanted) in days {
            let room = capacity - model.len();
            if delivery.len() > room {
                prop_assert_eq!(shelf.stock(&delivery), Err(NoRoom { room }));
            } else {
                prop_assert_eq!(shelf.stock(&delivery), Ok(()));
                let is_in_the_way = |old: &&Date| delivery.iter().any(|new| new > *old);
                fewest_moves += delivery.len() + 2 * model.iter().filter(is_in_the_way).count();
                model.extend(delivery);
                model.sort();
            }
            prop_assert!(shelf.is_valid());
            prop_assert!(shelf.iter().eq(model.iter().copied()));

            let sold: Vec<Date> = model.drain(..wanted.min(model.len())).collect();
            prop_assert_eq!(shelf.sell(wanted), sold);
            prop_assert_eq!(shelf.moves(), fewest_moves as u64);
        }
    }
}
