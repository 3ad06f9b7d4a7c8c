//! Tests the list against `Vec`, and the rule against counting divisors.

use flip_cards::{SeqList, face_up_after};
use proptest::prelude::*;

#[test]
#[should_panic(expected = "the list is full")]
fn a_full_list_takes_no_more() {
    let mut list = SeqList::with_capacity(1);
    list.push(1);
    list.push(2);
}

#[test]
fn of_a_million_cards_only_the_squares_stay_up() {
    let numbers: Vec<u32> = (1..=1_000_000).collect();
    let squares: Vec<u32> = (1..=1000).map(|root| root * root).collect();
    assert_eq!(face_up_after(&numbers, numbers.len()), squares);
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_list_behaves_as_a_vec(
        steps in prop::collection::vec((0..3u8, 0..12usize, any::<u8>()), 0..60),
    ) {
        let mut list = SeqList::with_capacity(steps.len());
        let mut model = Vec::new();
        for (operation, index, item) in steps {
            match operation {
                0 => {
                    list.push(item);
                    model.push(item);
                }
                1 => {
                    let index = index.min(model.len());
                    list.insert(index, item);
                    model.insert(index, item);
                }
                _ => {
                    let expected = (index < model.len()).then(|| model.remove(index));
                    prop_assert_eq!(list.remove(index), expected);
                }
            }
            prop_assert!(list.is_valid());
            prop_assert_eq!(list.len(), model.len());
            prop_assert_eq!(list.get_mut(index), model.get_mut(index));
            prop_assert_eq!(list.as_slice(), &model);
        }
    }

    #[test]
    fn a_card_ends_face_up_if_an_even_number_of_bases_divide_its_position(
        numbers in prop::collection::vec(any::<u32>(), 1..80),
        last_base in 1..80usize,
    ) {
        let turns = |position: usize| (2..=last_base).filter(|&b| position.is_multiple_of(b)).count();
        let expected: Vec<u32> = (1..=numbers.len())
            .filter(|&position| turns(position).is_multiple_of(2))
            .map(|position| numbers[position - 1])
            .collect();
        prop_assert_eq!(face_up_after(&numbers, last_base), expected);
    }
}
