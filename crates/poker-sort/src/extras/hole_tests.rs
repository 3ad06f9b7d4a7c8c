//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

mod hole_1_highest_first {
    use std::cmp::Ordering::{self, Equal, Greater, Less};

    use crate::highest_first;

    fn order(a: &str, b: &str) -> Ordering {
        let card = |name: &str| name.parse().expect("it is a card");
        highest_first(&card(a), &card(b))
    }

    #[test]
    fn the_higher_rank_comes_first() {
        assert_eq!(order("CA", "SK"), Less);
        assert_eq!(order("S9", "CT"), Greater);
    }

    #[test]
    fn between_equal_ranks_the_higher_suit_comes_first() {
        assert_eq!(order("S7", "H7"), Less);
        assert_eq!(order("C7", "D7"), Greater);
        assert_eq!(order("D7", "D7"), Equal);
    }
}

mod hole_2_insert_last {
    use crate::sort::insert_last;

    fn inserted<const N: usize>(mut items: [u8; N]) -> [u8; N] {
        insert_last(&mut items, u8::cmp);
        items
    }

    #[test]
    fn the_last_item_moves_to_its_place() {
        assert_eq!(inserted([1, 3, 5, 7, 4]), [1, 3, 4, 5, 7]);
    }

    #[test]
    fn its_place_may_be_at_either_end() {
        assert_eq!(inserted([2, 3, 1]), [1, 2, 3]);
        assert_eq!(inserted([1, 2, 3]), [1, 2, 3]);
        assert_eq!(inserted([1]), [1]);
    }

    #[test]
    fn it_stays_behind_an_equal_item() {
        let mut items = [(1, 'a'), (2, 'b'), (1, 'c')];
        insert_last(&mut items, |a, b| a.0.cmp(&b.0));
        assert_eq!(items, [(1, 'a'), (1, 'c'), (2, 'b')]);
    }
}

mod hole_3_insertion_sort {
    use crate::insertion_sort;

    #[test]
    fn the_comparator_decides_the_order() {
        let mut items = [3, 1, 4, 1, 5, 9, 2, 0];
        insertion_sort(&mut items, |a, b| a.cmp(b));
        assert_eq!(items, [0, 1, 1, 2, 3, 4, 5, 9]);
        insertion_sort(&mut items, |a, b| b.cmp(a));
        assert_eq!(items, [9, 5, 4, 3, 2, 1, 1, 0]);
    }

    #[test]
    fn no_items_are_in_order_already() {
        insertion_sort(&mut [0; 0], |_, _| unreachable!("nothing can be compared"));
    }
}
