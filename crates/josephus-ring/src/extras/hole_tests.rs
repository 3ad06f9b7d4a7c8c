//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::Ring;

fn ring(items: &[u8]) -> Ring<u8> {
    let mut ring = Ring::new();
    items.iter().for_each(|&item| ring.push_back(item));
    ring
}

/// Returns the items from the front to the rear.
fn items(ring: &Ring<u8>) -> Vec<u8> {
    assert!(
        ring.is_valid(),
        "the links must make one circle of `len` nodes: {ring:?}"
    );
    ring.iter().copied().collect()
}

mod hole_1_push_back {
    use super::{items, ring};

    #[test]
    fn the_first_node_links_to_itself() {
        assert_eq!(items(&ring(&[7])), [7]);
    }

    #[test]
    fn each_new_item_comes_last() {
        assert_eq!(items(&ring(&[1, 2, 3])), [1, 2, 3]);
    }
}

mod hole_2_advance {
    use super::{items, ring};

    fn advanced(start: &[u8], steps: usize) -> Vec<u8> {
        let mut ring = ring(start);
        ring.advance(steps);
        items(&ring)
    }

    #[test]
    fn the_front_moves_on() {
        assert_eq!(advanced(&[1, 2, 3], 0), [1, 2, 3]);
        assert_eq!(advanced(&[1, 2, 3], 1), [2, 3, 1]);
    }

    #[test]
    fn whole_laps_change_nothing() {
        assert_eq!(advanced(&[1, 2, 3], 3002), [3, 1, 2]);
    }

    #[test]
    fn an_empty_ring_stays_empty() {
        assert_eq!(advanced(&[], 5), []);
    }
}

mod hole_3_pop_front {
    use super::{items, ring};

    #[test]
    fn the_next_item_becomes_the_front() {
        let mut ring = ring(&[1, 2, 3]);
        assert_eq!(ring.pop_front(), Some(1));
        assert_eq!(items(&ring), [2, 3]);
    }

    #[test]
    fn the_last_item_leaves_an_empty_ring() {
        let mut ring = ring(&[7]);
        assert_eq!([ring.pop_front(), ring.pop_front()], [Some(7), None]);
        assert_eq!(items(&ring), []);
    }
}

mod hole_4_count_out {
    use crate::counting::Counting;

    fn leaver(counting: &mut Counting) -> Option<usize> {
        counting.count_out().map(|person| person.number)
    }

    #[test]
    fn the_front_says_one() {
        assert_eq!(leaver(&mut Counting::new(1, &[5, 5, 5])), Some(1));
        assert_eq!(leaver(&mut Counting::new(3, &[5, 5, 5])), Some(3));
    }

    #[test]
    fn the_leavers_password_becomes_the_count() {
        let mut counting = Counting::new(2, &[4, 9, 6]);
        counting.count_out();
        assert_eq!(counting.count, 9);
    }

    #[test]
    fn nobody_leaves_an_empty_ring() {
        assert_eq!(leaver(&mut Counting::new(1, &[])), None);
    }
}

mod hole_5_leaving_order {
    use crate::leaving_order;

    #[test]
    fn the_textbooks_ring_gives_its_answer() {
        assert_eq!(
            leaving_order(20, &[3, 1, 7, 2, 4, 8, 4]),
            [6, 1, 4, 7, 2, 3, 5]
        );
    }
}
