//! Tests the queue against `VecDeque`, and the stack against `Vec`.

use std::collections::VecDeque;

use cat_fishing::{Queue, Stack};
use proptest::prelude::*;

#[test]
fn a_queue_with_no_room_is_both_empty_and_full() {
    let mut queue = Queue::<u8>::with_capacity(0);
    assert!(queue.is_empty() && queue.is_full());
    assert_eq!(queue.pop_front(), None);
}

#[test]
#[should_panic(expected = "the stack is full")]
fn a_full_stack_takes_no_more() {
    let mut stack = Stack::with_capacity(1);
    stack.push(1);
    stack.push(2);
}

/// Each `Some` is an item to add if there is room, and each `None` a removal.
fn steps() -> impl Strategy<Value = Vec<Option<u8>>> {
    prop::collection::vec(prop::option::of(0..8u8), 0..120)
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_queue_behaves_as_a_deque(capacity in 1..8usize, steps in steps()) {
        let mut queue = Queue::with_capacity(capacity);
        let mut model = VecDeque::new();
        for step in steps {
            if let Some(item) = step.filter(|_| model.len() < capacity) {
                queue.push_back(item);
                model.push_back(item);
            } else {
                prop_assert_eq!(queue.pop_front(), model.pop_front());
            }
            prop_assert!(queue.is_valid());
            prop_assert_eq!(queue.len(), model.len());
            prop_assert_eq!(queue.is_empty(), model.is_empty());
            prop_assert_eq!(queue.is_full(), model.len() == capacity);
            prop_assert!(queue.iter().eq(&model));
        }
    }

    #[test]
    fn the_stack_behaves_as_a_vec(capacity in 1..8usize, steps in steps()) {
        let mut stack = Stack::with_capacity(capacity);
        let mut model = Vec::new();
        for step in steps {
            if let Some(item) = step.filter(|_| model.len() < capacity) {
                stack.push(item);
                model.push(item);
            } else {
                prop_assert_eq!(stack.pop(), model.pop());
            }
            prop_assert!(stack.is_valid());
            prop_assert_eq!(stack.as_slice(), &model);
            prop_assert!((0..8).all(|item| stack.contains(&item) == model.contains(&item)));
        }
    }
}
