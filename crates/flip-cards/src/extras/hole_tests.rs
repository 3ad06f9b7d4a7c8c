//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::SeqList;
use crate::row::TableCard;

fn list(items: &[u8]) -> SeqList<u8> {
    let mut list = SeqList::with_capacity(5);
    items.iter().for_each(|&item| list.push(item));
    list
}

/// Six cards, numbered from 6 down to 1.
fn row() -> SeqList<TableCard> {
    let mut row = SeqList::with_capacity(6);
    (1..=6)
        .rev()
        .for_each(|number| row.push(TableCard { number, turns: 0 }));
    row
}

fn turns(row: &SeqList<TableCard>) -> Vec<u32> {
    row.as_slice().iter().map(|card| card.turns).collect()
}

mod hole_1_insert {
    use super::list;

    #[test]
    fn an_item_can_go_at_the_end() {
        assert_eq!(list(&[1, 2, 3]).as_slice(), [1, 2, 3]);
    }

    #[test]
    fn the_items_from_its_place_on_move_back() {
        let mut list = list(&[1, 2, 3]);
        list.insert(1, 8);
        list.insert(0, 9);
        assert_eq!(list.as_slice(), [9, 1, 8, 2, 3]);
    }

    #[test]
    fn no_gap_can_be_left_and_a_full_list_takes_nothing() {
        let (mut short, mut full) = (list(&[1]), list(&[1, 2, 3, 4, 5]));
        assert!(std::panic::catch_unwind(move || short.insert(3, 9)).is_err());
        assert!(std::panic::catch_unwind(move || full.insert(0, 9)).is_err());
    }
}

mod hole_2_get_mut {
    use super::list;

    #[test]
    fn an_item_can_be_changed_in_its_place() {
        let mut list = list(&[1, 2, 3]);
        *list.get_mut(2).unwrap() = 9;
        assert_eq!(list.as_slice(), [1, 2, 9]);
    }

    #[test]
    fn a_cell_past_the_last_item_holds_none() {
        assert_eq!(list(&[1, 2, 3]).get_mut(3), None);
        assert_eq!(list(&[]).get_mut(0), None);
    }
}

mod hole_3_remove {
    use super::list;

    #[test]
    fn the_gap_is_closed() {
        let mut list = list(&[1, 2, 3, 4, 5]);
        assert_eq!([list.remove(1), list.remove(3)], [Some(2), Some(5)]);
        assert_eq!(list.as_slice(), [1, 3, 4]);
    }

    #[test]
    fn past_the_last_item_nothing_changes() {
        let mut list = list(&[1, 2]);
        assert_eq!(list.remove(2), None);
        assert_eq!(list.as_slice(), [1, 2]);
    }
}

mod hole_4_test_every_card {
    use super::{row, turns};
    use crate::method::test_every_card;

    #[test]
    fn positions_count_from_one() {
        let mut row = row();
        test_every_card(&mut row, |position, _| position == 1 || position == 6);
        assert_eq!(turns(&row), [1, 0, 0, 0, 0, 1]);
    }

    #[test]
    fn the_second_argument_is_the_cards_number() {
        let mut row = row();
        test_every_card(&mut row, |_, number| number == 5);
        assert_eq!(turns(&row), [0, 1, 0, 0, 0, 0]);
    }
}

mod hole_5_turn_multiples {
    use super::{row, turns};
    use crate::method::turn_multiples;

    #[test]
    fn every_multiple_of_the_base_is_turned_once() {
        let mut row = row();
        turn_multiples(&mut row, 2);
        assert_eq!(turns(&row), [0, 1, 0, 1, 0, 1]);
        turn_multiples(&mut row, 3);
        assert_eq!(turns(&row), [0, 1, 1, 1, 0, 2]);
    }
}

mod hole_6_face_up_after {
    use crate::face_up_after;

    #[test]
    fn the_bases_run_from_two_to_the_last() {
        assert_eq!(face_up_after(&[1, 2, 3], 1), [1, 2, 3]);
        assert_eq!(face_up_after(&[1, 2, 3], 3), [1]);
    }

    #[test]
    fn the_answer_has_the_cards_numbers_in_table_order() {
        assert_eq!(face_up_after(&[4, 3, 1, 2], 2), [4, 1]);
    }
}
