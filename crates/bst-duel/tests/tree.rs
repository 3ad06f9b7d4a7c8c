//! Tests the tree against `BTreeSet`, and the shapes that deletion leaves.

use std::collections::BTreeSet;
use std::thread;

use bst_duel::Tree;
use proptest::prelude::*;

fn preorder_without(item: i32, items: &[i32]) -> Vec<i32> {
    let mut tree: Tree<i32> = items.iter().copied().collect();
    assert_eq!(tree.remove(&item), Some(item));
    tree.preorder().copied().collect()
}

#[test]
fn an_only_child_takes_its_parents_place() {
    assert_eq!(preorder_without(5, &[5, 2, 1, 3]), [2, 1, 3]);
    assert_eq!(preorder_without(5, &[5, 8, 7, 9]), [8, 7, 9]);
}

#[test]
fn the_successor_replaces_a_node_with_two_children() {
    assert_eq!(preorder_without(5, &[5, 2, 8, 9]), [8, 2, 9]);
    assert_eq!(preorder_without(5, &[5, 2, 9, 6, 7]), [6, 2, 9, 7]);
}

#[test]
fn a_tree_20_000_deep_needs_no_deep_stack() {
    const DEPTH: i32 = 20_000;
    // This stack is far too small for recursion, whatever the default size is.
    let small_stack = || thread::Builder::new().stack_size(128 * 1024);
    let exercise = |items: Vec<i32>| {
        let mut tree: Tree<i32> = items.iter().copied().collect();
        assert!(tree.preorder().eq(&items));
        assert!(tree.inorder().copied().eq(0..DEPTH));
        assert_eq!(tree.smallest_above(&(DEPTH - 2)), Some(&(DEPTH - 1)));
        assert_eq!(tree.remove(&items[items.len() - 1]), items.last().copied());
    };
    let rising = small_stack().spawn(move || exercise((0..DEPTH).collect()));
    let falling = small_stack().spawn(move || exercise((0..DEPTH).rev().collect()));
    rising.unwrap().join().unwrap();
    falling.unwrap().join().unwrap();
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_tree_behaves_as_a_btree_set(steps in prop::collection::vec((0..3u8, 0..30u8), 0..100)) {
        let mut tree = Tree::new();
        let mut model = BTreeSet::new();
        for (operation, item) in steps {
            match operation {
                0 => prop_assert_eq!(tree.remove(&item), model.take(&item)),
                _ => prop_assert_eq!(tree.insert(item), model.insert(item)),
            }
            prop_assert!(tree.is_valid());
            prop_assert!(tree.inorder().eq(&model));
            prop_assert_eq!(tree.is_empty(), model.is_empty());
            prop_assert_eq!(tree.smallest(), model.first());
            prop_assert_eq!(tree.smallest_above(&item), model.range(item + 1..).next());
        }
    }

    #[test]
    fn inserting_the_preorder_builds_the_same_tree(items: Vec<u8>) {
        let tree: Tree<u8> = items.into_iter().collect();
        let copy: Tree<u8> = tree.preorder().copied().collect();
        prop_assert!(copy.preorder().eq(tree.preorder()));
    }
}
