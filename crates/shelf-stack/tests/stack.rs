//! Tests the stack against `Vec`.

use proptest::prelude::*;
use shelf_stack::Stack;

#[test]
#[should_panic(expected = "the stack is full")]
fn a_full_stack_takes_no_more() {
    let mut stack = Stack::with_capacity(1);
    stack.push('a');
    stack.push('b');
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_stack_behaves_as_a_vec(
        capacity in 0..8usize,
        steps in prop::collection::vec(any::<Option<u8>>(), 0..60),
    ) {
        let mut stack = Stack::with_capacity(capacity);
        let mut model = Vec::new();
        for step in steps {
            match step {
                Some(item) if model.len() < capacity => {
                    stack.push(item);
                    model.push(item);
                }
                _ => prop_assert_eq!(stack.pop(), model.pop()),
            }
            prop_assert!(stack.is_valid());
            prop_assert_eq!(stack.len(), model.len());
            prop_assert_eq!(stack.room(), capacity - model.len());
            prop_assert_eq!(stack.top(), model.last().copied());
            prop_assert!(stack.iter().eq(model.iter().rev().copied()));
        }
    }
}
