//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::StaticList;
use crate::static_list::Bucket;

/// Returns the items in the order of the links.
fn items(list: &StaticList<u8>) -> Vec<u8> {
    assert!(
        list.is_valid(),
        "the links must lead through every cell once: {list:?}"
    );
    list.iter().copied().collect()
}

/// Returns the items from the bucket's head to the end of its chain.
fn items_in(list: &StaticList<u8>, bucket: Option<Bucket>) -> Vec<u8> {
    list.cells_in(bucket)
        .take(10)
        .map(|(_, &item)| item)
        .collect()
}

fn ones(number: &u8) -> usize {
    usize::from(number % 10)
}

mod hole_1_digit {
    use crate::key::Key;

    #[test]
    fn the_lowest_rank_and_the_lowest_suit_go_to_bucket_zero() {
        let cards = ["C2", "DT", "SA"].map(|name| name.parse().unwrap());
        assert_eq!(cards.map(|card| Key::Rank.digit(card)), [0, 8, 12]);
        assert_eq!(cards.map(|card| Key::Suit.digit(card)), [0, 1, 3]);
    }
}

mod hole_2_passes {
    use crate::key::Key;

    #[test]
    fn the_leading_key_goes_last() {
        assert_eq!(Key::Suit.passes(), [Key::Rank, Key::Suit]);
        assert_eq!(Key::Rank.passes(), [Key::Suit, Key::Rank]);
    }
}

mod hole_3_new {
    use super::items;
    use crate::StaticList;

    #[test]
    fn the_links_follow_the_order_given() {
        assert_eq!(items(&StaticList::new([7, 5, 6])), [7, 5, 6]);
    }

    #[test]
    fn an_empty_list_has_no_head() {
        assert_eq!(StaticList::new([0; 0]).head(), None);
    }
}

mod hole_4_join {
    use super::items_in;
    use crate::StaticList;
    use crate::static_list::Bucket;

    #[test]
    fn the_fronts_tail_links_to_the_backs_head() {
        let mut list = StaticList::new([10, 11, 12, 13, 14]);
        let (front, back) = (Bucket { head: 0, tail: 1 }, Bucket { head: 3, tail: 4 });
        let joined = list.join(Some(front), back);
        assert_eq!((joined.head, joined.tail), (0, 4));
        assert_eq!(items_in(&list, Some(joined)), [10, 11, 13, 14]);
    }

    #[test]
    fn without_a_front_the_back_is_all() {
        let joined = StaticList::new([10, 11]).join(None, Bucket { head: 0, tail: 1 });
        assert_eq!((joined.head, joined.tail), (0, 1));
    }
}

mod hole_5_distribute {
    use super::{items_in, ones};
    use crate::StaticList;

    #[test]
    fn each_bucket_is_a_chain_in_the_order_of_arrival() {
        let mut list = StaticList::new([32, 10, 22, 40, 12]);
        let buckets = list.distribute(3, ones);
        let chains: Vec<_> = buckets
            .iter()
            .map(|&bucket| items_in(&list, bucket))
            .collect();
        assert_eq!(chains, [vec![10, 40], vec![], vec![32, 22, 12]]);
    }
}

mod hole_6_collect {
    use super::{items, ones};
    use crate::StaticList;

    #[test]
    fn empty_buckets_are_passed_over() {
        let mut list = StaticList::new([13, 21, 33, 41]);
        list.sort_pass(5, ones);
        assert_eq!(items(&list), [21, 41, 13, 33]);
    }

    #[test]
    fn a_second_pass_follows_the_links_of_the_first() {
        let mut list = StaticList::new([22, 12, 21, 11]);
        list.sort_pass(10, ones);
        list.sort_pass(10, |number| usize::from(number / 10));
        assert_eq!(items(&list), [11, 12, 21, 22]);
    }
}
