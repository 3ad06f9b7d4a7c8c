//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::SeqList;
use crate::card::PackCard;

fn list(items: &[u8]) -> SeqList<u8> {
    let mut list = SeqList::with_capacity(items.len());
    items.iter().for_each(|&item| list.push(item));
    list
}

fn cards(text: &str) -> Vec<PackCard> {
    let card = |word| PackCard::parse(word).expect("the test names a card");
    text.split_whitespace().map(card).collect()
}

mod hole_1_push {
    #[test]
    fn each_new_item_comes_last() {
        assert_eq!(super::list(&[7, 9, 8]).as_slice(), [7, 9, 8]);
    }
}

mod hole_2_remove {
    use super::list;

    #[test]
    fn the_items_behind_close_the_gap_in_order() {
        let mut list = list(&[1, 2, 3, 4, 5]);
        assert_eq!([list.remove(0), list.remove(1)], [Some(1), Some(3)]);
        assert_eq!(list.as_slice(), [2, 4, 5]);
    }

    #[test]
    fn the_last_item_of_a_full_list_comes_out() {
        let mut list = list(&[1, 2]);
        assert_eq!([list.remove(1), list.remove(0)], [Some(2), Some(1)]);
        assert!(list.is_empty());
    }

    #[test]
    fn an_index_past_the_end_changes_nothing() {
        let mut list = list(&[1, 2]);
        list.remove(0);
        assert_eq!(list.remove(1), None);
        assert_eq!(list.as_slice(), [2]);
    }
}

mod hole_3_deal_round {
    use super::cards;
    use crate::table::Table;

    #[test]
    fn each_player_in_turn_gets_the_top_card() {
        let mut table = Table::new(&cards("S2 S3 S4 S5 H2 H3 H4 H5 BJ RJ"));
        table.deal_round();
        table.deal_round();
        let lists: Vec<_> = table.lists().collect();
        assert_eq!(
            lists,
            ["S2 H2", "S3 H3", "S4 H4", "S5 H5", "BJ RJ"].map(cards)
        );
    }
}

mod hole_4_place {
    use crate::card::{PackCard, sorted_pack};

    fn places(cards: Vec<PackCard>) -> Vec<usize> {
        cards.into_iter().map(PackCard::place).collect()
    }

    #[test]
    fn the_three_is_lowest_and_only_jokers_beat_the_two() {
        let cards = super::cards("D3 H3 C3 S3 D4 SA D2 S2 BJ RJ");
        assert_eq!(places(cards), [0, 1, 2, 3, 4, 47, 48, 51, 52, 53]);
    }

    #[test]
    fn every_card_has_a_place_of_its_own() {
        assert_eq!(places(sorted_pack(54)), Vec::from_iter(0..54));
    }
}

mod hole_5_bubble_pass {
    use crate::sort::bubble_pass;

    #[test]
    fn one_pass_carries_the_greatest_item_to_the_end() {
        let mut items = [3, 9, 2, 1, 5];
        assert!(bubble_pass(&mut items, u8::cmp));
        assert_eq!(items, [3, 2, 1, 5, 9]);
    }

    #[test]
    fn an_early_swap_is_not_forgotten() {
        assert!(bubble_pass(&mut [2, 1, 3, 4], u8::cmp));
    }

    #[test]
    fn items_in_order_are_not_swapped_even_if_equal() {
        assert!(!bubble_pass(&mut [1, 2, 2, 3], u8::cmp));
        assert!(!bubble_pass(&mut [], u8::cmp));
    }
}

mod hole_6_bubble_sort {
    use std::cell::Cell;

    use crate::bubble_sort;

    /// Sorts `items`, and returns the number of comparisons.
    fn sort(items: &mut [u8]) -> usize {
        let comparisons = Cell::new(0);
        bubble_sort(items, |a, b| {
            comparisons.update(|count| count + 1);
            a.cmp(b)
        });
        comparisons.get()
    }

    #[test]
    fn the_least_item_comes_all_the_way_from_the_end() {
        let mut items = [2, 3, 4, 5, 1];
        sort(&mut items);
        assert_eq!(items, [1, 2, 3, 4, 5]);
    }

    #[test]
    fn each_pass_is_shorter_than_the_one_before() {
        assert_eq!(sort(&mut [5, 4, 3, 2, 1]), 4 + 3 + 2 + 1);
    }

    #[test]
    fn a_pass_without_a_swap_is_the_last() {
        assert_eq!(sort(&mut [1, 2, 3, 4, 5]), 4);
    }

    #[test]
    fn an_empty_kitty_needs_no_pass() {
        assert_eq!(sort(&mut []), 0);
    }
}

mod hole_7_count_copies {
    #[test]
    fn each_copy_is_counted_at_its_cards_place() {
        let copies = crate::check::count_copies(&super::cards("RJ D3 RJ C3 RJ"));
        assert_eq!(copies[..4], [1, 0, 1, 0]);
        assert_eq!(copies[52..], [0, 3]);
    }
}

mod hole_8_check {
    use super::cards;
    use crate::card::sorted_pack;
    use crate::check::check;

    #[test]
    fn only_a_pack_of_54_needs_jokers() {
        assert!(check(&sorted_pack(52), 52).is_legal());
        assert_eq!(check(&sorted_pack(52), 54).missing, cards("BJ RJ"));
    }

    #[test]
    fn each_wrong_card_is_named_once_and_in_order() {
        let mut pack = sorted_pack(54);
        pack[..3].copy_from_slice(&cards("S2 SA S2"));
        let verdict = check(&pack, 54);
        assert_eq!(verdict.missing, cards("D3 H3 C3"));
        assert_eq!(verdict.repeated, cards("SA S2"));
    }
}
