//! Tests the sequential list against `Vec`.

use four_deal::SeqList;
use proptest::prelude::*;

#[test]
#[should_panic(expected = "the list is full")]
fn a_full_list_takes_no_more() {
    let mut list = SeqList::with_capacity(1);
    list.push(1);
    list.push(2);
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_list_behaves_as_a_vec(steps in prop::collection::vec((any::<bool>(), 0..12usize), 0..80)) {
        let mut list = SeqList::with_capacity(10);
        let mut model = Vec::new();
        for (is_push, number) in steps {
            if is_push && model.len() < 10 {
                list.push(number);
                model.push(number);
            } else {
                let removed = (number < model.len()).then(|| model.remove(number));
                prop_assert_eq!(list.remove(number), removed);
            }
            prop_assert!(list.is_valid());
            prop_assert_eq!(list.len(), model.len());
            prop_assert_eq!(list.as_slice(), &model);
        }
    }
}
