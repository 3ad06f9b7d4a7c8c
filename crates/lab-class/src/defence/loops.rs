//! Questions about a loop.

use itertools::Itertools;
use lab_kit::{Message, text};
use lab_syntax::{Flow, Jump, Loop, Statement};

use super::program::{File, Function};
use super::{Candidate, Subject};

pub(super) fn question<'a>(
    function: &'a Function,
    statement: &Statement,
    kind: &Loop,
    body: &[Statement],
) -> Option<Candidate<'a>> {
    let (file, title) = (function.file, function.title());
    let line = file.line(statement.range.start);
    let ask = |text: Message| Candidate::new(Subject::Loop, function, line, text);
    // Such a loop reads the input, or is a menu.
    if file.reads_input(&statement.range) {
        return None;
    }
    Some(match kind {
        Loop::TestFirst {
            test: Some(test),
            update: Some(_),
            ..
        } if file.has_token(test, &["<", "<=", ">", ">="]) => {
            let test = file.quote(test);
            let text = text!(
                "In {title}, the loop at line {line} goes on while {test}. How many times does \
                 it run? What would happen if it ran once more, or once less?",
                "{title}中第 {line} 行的循环以 {test} 为条件。循环体执行多少次？\
                 多执行一次或少执行一次会怎样？",
            );
            ask(text)
        }
        Loop::TestFirst {
            test: Some(test), ..
        }
        | Loop::TestLast(test) => {
            let test = file.quote(test);
            let text = text!(
                "In {title}, the loop at line {line} goes on while {test}. What does one round \
                 do? When does the loop end, and is it sure to end?",
                "{title}中第 {line} 行的循环以 {test} 为条件。每一趟完成什么工作？\
                 循环什么时候结束，是否一定会结束？",
            );
            ask(text)
        }
        Loop::TestFirst { test: None, .. } => {
            let text = text!(
                "In {title}, the loop at line {line} has no condition that ends it. How does \
                 the program leave it, and is that sure to happen?",
                "{title}中第 {line} 行的循环没有写结束条件。程序怎样跳出这个循环？是否一定能跳出？",
            );
            let exits = exits(body, true).into_iter();
            let lines = exits.map(|it| file.line(it.range.start)).dedup();
            match &*lines.format(function.lang.pick(", ", "、")).to_string() {
                "" => ask(text),
                lines => ask(text).answered(text!(
                    "It is left at line {lines}.",
                    "在第 {lines} 行跳出。"
                )),
            }
        }
        Loop::Each { items, .. } => {
            let items = file.quote(items);
            let text = text!(
                "In {title}, the loop at line {line} goes through {items}. How many times does \
                 it run, and what has been done when it ends?",
                "{title}中第 {line} 行的循环遍历 {items}。循环体执行多少次？\
                 循环结束时完成了什么工作？",
            );
            ask(text)
        }
    })
}

/// Whether it is a loop like `for (i = 0; i < n; i++)`, about which there is little to say.
pub(super) fn is_plain_count(file: &File, statement: &Statement) -> bool {
    let Flow::Loop { kind, .. } = &statement.flow else {
        return false;
    };
    match kind {
        Loop::TestFirst {
            test: Some(test),
            update: Some(_),
            ..
        } => !file.has_token(test, &["+", "-", "&&"]),
        _ => matches!(kind, Loop::Each { .. }),
    }
}

/// The statements in a loop's `block` that leave the loop. A `break` does so only `if_it_breaks`.
fn exits(block: &[Statement], if_it_breaks: bool) -> Vec<&Statement> {
    let mut found = Vec::new();
    for statement in block {
        match statement.flow {
            Flow::Return(_) | Flow::Exit => found.push(statement),
            Flow::Jump(Jump::OutOfLoop) if if_it_breaks => found.push(statement),
            _ => {}
        }
        let is_same_loop = if_it_breaks && !matches!(statement.flow, Flow::Loop { .. });
        let blocks = statement.blocks().into_iter();
        found.extend(blocks.flat_map(|inner| exits(inner, is_same_loop)));
    }
    found
}
