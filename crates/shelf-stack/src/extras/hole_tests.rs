//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::{Date, Shelf, Stack};

fn stack(items: &[u8]) -> Stack<u8> {
    let mut stack = Stack::with_capacity(3);
    items.iter().for_each(|&item| stack.push(item));
    stack
}

/// Returns the items from the top down.
fn items<T: Copy>(stack: &Stack<T>) -> Vec<T> {
    assert!(
        stack.is_valid(),
        "exactly the first `len` cells must be filled"
    );
    stack.iter().collect()
}

fn may(day: u8) -> Date {
    Date::new(2025, 5, day).expect("May has this day")
}

fn days(days: &[u8]) -> Vec<Date> {
    days.iter().map(|&day| may(day)).collect()
}

/// A shelf with room for five goods. Each of the given goods has cost one move.
fn shelf(from_the_top: &[u8]) -> Shelf {
    let mut shelf = Shelf::with_capacity(5);
    for &day in from_the_top.iter().rev() {
        shelf.put_on(may(day));
    }
    shelf
}

mod hole_1_push {
    use super::{items, stack};

    #[test]
    fn each_item_goes_on_top() {
        assert_eq!(items(&stack(&[7, 8])), [8, 7]);
    }

    #[test]
    fn the_last_cell_can_be_filled() {
        assert_eq!(stack(&[7, 8, 9]).room(), 0);
    }
}

mod hole_2_pop {
    use super::{items, stack};

    #[test]
    fn the_top_comes_off_and_frees_its_cell() {
        let mut stack = stack(&[7, 8]);
        assert_eq!(stack.pop(), Some(8));
        assert_eq!(items(&stack), [7]);
    }

    #[test]
    fn an_empty_stack_gives_nothing() {
        let mut stack = stack(&[]);
        assert_eq!(stack.pop(), None);
        assert_eq!(items(&stack), []);
    }
}

mod hole_3_sell {
    use super::{days, items, shelf};

    #[test]
    fn goods_go_from_the_top() {
        let mut shelf = shelf(&[1, 2, 3]);
        assert_eq!(shelf.sell(2), days(&[1, 2]));
        assert_eq!(items(&shelf.goods), days(&[3]));
    }

    #[test]
    fn a_short_shelf_sells_what_it_has() {
        assert_eq!(shelf(&[1, 2]).sell(9), days(&[1, 2]));
    }
}

mod hole_4_make_way {
    use super::{days, items, may, shelf};

    #[test]
    fn older_goods_are_set_aside() {
        let mut shelf = shelf(&[1, 3, 5]);
        shelf.make_way(may(4));
        assert_eq!(items(&shelf.goods), days(&[5]));
        assert_eq!(items(&shelf.spare), days(&[3, 1]));
    }

    #[test]
    fn newer_goods_come_back() {
        let mut shelf = shelf(&[1, 3, 5]);
        shelf.make_way(may(6));
        shelf.make_way(may(2));
        assert_eq!(items(&shelf.goods), days(&[3, 5]));
        assert_eq!(items(&shelf.spare), days(&[1]));
    }

    #[test]
    fn goods_of_the_same_date_stay_where_they_are() {
        let mut shelf = shelf(&[3]);
        shelf.make_way(may(3));
        assert_eq!(shelf.moves(), 1);
        shelf.make_way(may(4));
        shelf.make_way(may(3));
        assert_eq!(shelf.moves(), 2);
    }
}

mod hole_5_put_all_back {
    use super::{days, items, may, shelf};

    #[test]
    fn the_goods_return_in_their_old_order() {
        let mut shelf = shelf(&[1, 3, 5]);
        shelf.make_way(may(4));
        shelf.put_all_back();
        assert_eq!(items(&shelf.goods), days(&[1, 3, 5]));
        assert_eq!(items(&shelf.spare), []);
    }
}

mod hole_6_stock {
    use super::{days, items, shelf};
    use crate::NoRoom;

    #[test]
    fn a_delivery_that_just_fits_goes_among_the_old_goods() {
        let mut shelf = shelf(&[1, 4]);
        assert_eq!(shelf.stock(&days(&[3, 5, 2])), Ok(()));
        assert_eq!(items(&shelf.goods), days(&[1, 2, 3, 4, 5]));
    }

    #[test]
    fn a_delivery_that_is_too_large_changes_nothing() {
        let mut shelf = shelf(&[1, 2, 3, 4]);
        assert_eq!(shelf.stock(&days(&[5, 6])), Err(NoRoom { room: 1 }));
        assert_eq!(items(&shelf.goods), days(&[1, 2, 3, 4]));
    }

    #[test]
    fn no_good_comes_off_twice() {
        let mut shelf = shelf(&[1]);
        assert_eq!(shelf.stock(&days(&[2, 4, 3])), Ok(()));
        // The old item was put on, taken off and put back. Each new item moved once.
        assert_eq!(shelf.moves(), 3 + 3);
    }
}

mod hole_7_run_shop {
    use super::days;
    use crate::NoRoom;
    use crate::rules::{Outcome, Step, run_shop};

    #[test]
    fn each_step_has_its_outcome() {
        let steps = [
            Step::Stock(days(&[2])),
            Step::Stock(days(&[3, 1])),
            Step::Sell(1),
            Step::Stock(days(&[4, 5])),
        ];
        let outcomes = [
            Outcome::Stocked(days(&[2])),
            Outcome::Stocked(days(&[1, 2, 3])),
            Outcome::Sold(days(&[1])),
            Outcome::Refused(NoRoom { room: 1 }),
        ];
        assert_eq!(run_shop(3, &steps), outcomes);
    }
}
