//! The rules. This module does no input or output.

use crate::Stack;

/// Returns the `numbers` in reverse order.
pub(crate) fn reversed(numbers: &[usize]) -> Vec<usize> {
    // starter: hole reversed
    let mut stack = Stack::with_capacity(numbers.len());
    for &number in numbers {
        stack.push(number);
    }
    std::iter::from_fn(|| stack.pop()).collect()
}
