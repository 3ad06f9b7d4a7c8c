//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::Tree;

/// ```text
///       50
///    30     80
///  20  40  60  90
///           70
/// ```
fn tree() -> Tree<u8> {
    [50, 30, 80, 20, 40, 60, 90, 70].into_iter().collect()
}

fn preorder(tree: &Tree<u8>) -> Vec<u8> {
    tree.preorder().take(20).copied().collect()
}

mod hole_1_insert {
    use super::tree;

    #[test]
    fn the_inorder_walk_rises() {
        let items: Vec<u8> = tree().inorder().copied().collect();
        assert_eq!(items, [20, 30, 40, 50, 60, 70, 80, 90]);
    }

    #[test]
    fn an_item_that_is_there_already_changes_nothing() {
        let mut tree = tree();
        assert_eq!([tree.insert(30), tree.insert(35)], [false, true]);
        assert_eq!(tree.inorder().count(), 9);
    }
}

mod hole_2_preorder {
    use super::{preorder, tree};
    use crate::Tree;

    #[test]
    fn a_node_comes_before_its_left_subtree_and_that_before_its_right() {
        assert_eq!(preorder(&tree()), [50, 30, 20, 40, 80, 60, 70, 90]);
        assert_eq!(preorder(&Tree::new()), []);
    }
}

mod hole_3_smallest {
    use super::tree;
    use crate::Tree;

    #[test]
    fn it_is_the_leftmost_item() {
        assert_eq!(tree().smallest(), Some(&20));
        assert_eq!(Tree::<u8>::new().smallest(), None);
    }
}

mod hole_4_smallest_above {
    use super::tree;

    #[test]
    fn it_may_lie_below_or_above_where_the_search_ends() {
        assert_eq!(tree().smallest_above(&55), Some(&60));
        assert_eq!(tree().smallest_above(&45), Some(&50));
    }

    #[test]
    fn an_equal_item_will_not_do() {
        assert_eq!(tree().smallest_above(&60), Some(&70));
        assert_eq!(tree().smallest_above(&90), None);
    }
}

mod hole_5_take_smallest {
    use crate::tree::{Link, Node, take_smallest};

    fn node(item: u8, left: Link<u8>, right: Link<u8>) -> Link<u8> {
        Some(Box::new(Node { item, left, right }))
    }

    #[test]
    fn the_items_come_out_in_order_and_no_right_child_is_lost() {
        let mut link = node(3, node(1, None, node(2, None, None)), node(4, None, None));
        let taken = [(); 5].map(|()| take_smallest(&mut link));
        assert_eq!(taken, [Some(1), Some(2), Some(3), Some(4), None]);
    }
}

mod hole_6_remove {
    use super::{preorder, tree};

    fn without(item: u8) -> Vec<u8> {
        let mut tree = tree();
        assert_eq!(tree.remove(&item), Some(item));
        preorder(&tree)
    }

    #[test]
    fn a_leaf_goes_and_an_only_child_moves_up() {
        assert_eq!(without(20), [50, 30, 40, 80, 60, 70, 90]);
        assert_eq!(without(60), [50, 30, 20, 40, 80, 70, 90]);
    }

    #[test]
    fn with_two_children_the_successor_takes_its_place() {
        assert_eq!(without(30), [50, 40, 20, 80, 60, 70, 90]);
        assert_eq!(without(50), [60, 30, 20, 40, 80, 70, 90]);
    }

    #[test]
    fn an_item_that_is_not_there_gives_none() {
        assert_eq!(tree().remove(&55), None);
    }
}

mod hole_7_lowest_move {
    use lab_cards::Card;

    use crate::duel::Duel;

    fn reply_to(last: Option<&str>) -> Option<String> {
        let card = |name: &str| -> Card { name.parse().expect("it is a card") };
        let mut duel = Duel::new(&["S5", "C7", "H3", "D7"].map(card), &[card("C2")]);
        duel.to_beat = last.map(card);
        duel.lowest_move().map(|played| played.to_string())
    }

    #[test]
    fn a_leader_plays_the_lowest_card() {
        assert_eq!(reply_to(None).as_deref(), Some("H3"));
    }

    #[test]
    fn a_follower_needs_a_higher_rank_or_passes() {
        assert_eq!(reply_to(Some("C5")).as_deref(), Some("C7"));
        assert_eq!(reply_to(Some("H7")), None);
    }
}
