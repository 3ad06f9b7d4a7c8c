//! Tests the stack against `Vec`.

use proptest::prelude::*;

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_stack_behaves_as_a_vec(steps in prop::collection::vec(any::<Option<usize>>(), 0..40)) {
        let mut stack = new_topic::Stack::with_capacity(steps.len());
        let mut model = Vec::new();
        for step in steps {
            if let Some(number) = step {
                stack.push(number);
                model.push(number);
            } else {
                prop_assert_eq!(stack.pop(), model.pop());
            }
            prop_assert_eq!(stack.as_slice(), &model);
        }
    }
}
