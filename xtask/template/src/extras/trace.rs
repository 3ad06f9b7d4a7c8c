//! The `trace` command: shows the stack after each operation.

use lab_kit::{Settings, Text, Trace, text};

use crate::{Problem, Stack};

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut stack = Stack::with_capacity(problem.numbers.len());
    for &number in &problem.numbers {
        stack.push(number);
        trace.frame(text!("Push {number}.", "{number} 入栈。"), || {
            [stack.view()]
        });
    }
    let mut pops = 0;
    while let Some(number) = stack.pop() {
        pops += 1;
        trace.frame(text!("Pop {number}.", "{number} 出栈。"), || {
            [stack.view()]
        });
    }
    trace.count("pops", Text::new("pops", "出栈"), pops);
}
