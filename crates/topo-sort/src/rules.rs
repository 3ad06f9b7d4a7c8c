//! The rules, with no input or output.

use crate::Stack;

/// The `numbers` from the last to the first.
pub(crate) fn reversed(numbers: &[usize]) -> Vec<usize> {
    // starter: hole reversed
    let mut stack = Stack::with_capacity(numbers.len());
    for &number in numbers {
        stack.push(number);
    }
    std::iter::from_fn(|| stack.pop()).collect()
}
