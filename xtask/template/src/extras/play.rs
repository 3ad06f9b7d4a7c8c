//! The `play` command: push some numbers, and see them come back in reverse order.

use lab_cards::Random;
use lab_kit::{Dialogue, Play, Quit, Settings, Text, text};

use crate::Stack;
use crate::problem::MAX_NUMBER;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Push numbers and pop them",
        "输入几个数，观看入栈和出栈的过程",
    ),
    rules: Text::new(
        "Each number goes on top of the stack, so the last one comes off first.",
        "每个数都放在栈顶，所以最后入栈的最先出栈。",
    ),
    run,
};

fn run(dialogue: &mut Dialogue<'_>, _: &mut Random, _: &Settings) -> Result<(), Quit> {
    let count = dialogue.number(text!("How many numbers", "请输入个数"), 1..=10)?;
    let mut stack = Stack::with_capacity(count);
    for n in 1..=count {
        stack.push(dialogue.number(text!("Number {n}", "第 {n} 个数"), 0..=MAX_NUMBER)?);
        dialogue.draw(&[stack.view()]);
    }
    while let Some(number) = stack.pop() {
        dialogue.say(text!("{number} comes off.", "{number} 出栈。"));
    }
    Ok(())
}
