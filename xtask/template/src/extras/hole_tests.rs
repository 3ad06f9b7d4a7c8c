//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::Stack;

fn stack(numbers: &[usize]) -> Stack {
    let mut stack = Stack::with_capacity(3);
    numbers.iter().for_each(|&number| stack.push(number));
    stack
}

mod hole_1_push {
    #[test]
    fn each_number_goes_on_top() {
        assert_eq!(super::stack(&[7, 8]).as_slice(), [7, 8]);
    }
}

mod hole_2_pop {
    #[test]
    fn the_top_comes_off_until_there_is_none() {
        let mut stack = super::stack(&[7, 8]);
        let popped = [stack.pop(), stack.pop(), stack.pop()];
        assert_eq!(popped, [Some(8), Some(7), None]);
    }
}

mod hole_3_reversed {
    #[test]
    fn the_last_number_comes_first() {
        assert_eq!(crate::rules::reversed(&[1, 3, 2]), [2, 3, 1]);
    }
}
