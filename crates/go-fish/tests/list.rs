//! Tests the list against `VecDeque`, and whole games.

use std::collections::VecDeque;

use go_fish::{GoFish, List, Problem};
use lab_cards::Random;
use lab_kit::{Input, Topic};
use proptest::prelude::*;

#[test]
fn a_million_nodes_are_walked_searched_and_dropped() {
    let mut list = List::new();
    (0..1_000_000).for_each(|item| list.push_front(item));
    assert!(list.iter().copied().eq((0..1_000_000).rev()));
    assert_eq!(list.find(|&item| item == 0), Some(&0));
    assert_eq!(list.remove_all(|&item| item == 0), [0]);
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_list_behaves_as_a_deque(steps in prop::collection::vec((0..6u8, 0..30u8), 0..100)) {
        let mut list = List::new();
        let mut model = VecDeque::new();
        for (operation, number) in steps {
            let is_wanted = |item: &u8| item % 3 == number % 3;
            match operation {
                0 => prop_assert_eq!(list.pop_front(), model.pop_front()),
                1 => {
                    let (removed, kept): (VecDeque<u8>, _) = model.into_iter().partition(is_wanted);
                    prop_assert_eq!(removed, list.remove_all(is_wanted));
                    model = kept;
                }
                _ => {
                    list.push_front(number);
                    model.push_front(number);
                }
            }
            prop_assert!(list.is_valid());
            prop_assert!(list.iter().eq(&model));
            prop_assert_eq!((list.len(), list.front()), (model.len(), model.front()));
            prop_assert_eq!(list.find(is_wanted), model.iter().find(|item| is_wanted(item)));
        }
    }

    #[test]
    fn every_game_ends_with_every_rank_booked(seed: u64, ranks in 1..=13usize) {
        let game = GoFish::solve(Problem::sample(&mut Random::new(seed), ranks)).to_string();
        prop_assert_eq!(game.matches(" books ").count(), ranks);
    }
}
