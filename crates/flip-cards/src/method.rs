//! Three ways to find the cards that one base turns over. They all turn the same cards.
//!
//! | Method | Time for base k and n cards | For all the bases |
//! |---|---|---|
//! | step | O(n / k) | O(n log n) |
//! | test, list | O(n) | O(n²) |

use std::collections::LinkedList;

use lab_kit::{Setting, Text};

use crate::SeqList;
use crate::row::TableCard;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Method {
    #[default]
    Step,
    Test,
    List,
}

/// Turns over the cards whose position is a multiple of `base`. A sequential list has random
/// access, so this jumps from one multiple to the next instead of testing every card.
pub(crate) fn turn_multiples(row: &mut SeqList<TableCard>, base: usize) {
    // starter: hole turn_multiples
    // Positions count from 1, but indices count from 0.
    let mut position = base;
    while let Some(card) = row.get_mut(position - 1) {
        card.turn_over();
        position += base;
    }
}

/// Jumps through the multiples of the cards' numbers. Card m is at position `positions[m - 1]`.
pub(crate) fn step_by_number(
    row: &mut SeqList<TableCard>,
    positions: &[usize],
    base: usize,
    mut is_due: impl FnMut(usize, u32) -> bool,
) {
    for &position in positions.iter().skip(base - 1).step_by(base) {
        if let Some(card) = row.get_mut(position - 1)
            && is_due(position, card.number)
        {
            card.turn_over();
        }
    }
}

/// Tests every card, and turns over those for which `is_due(position, number)` is true. Positions
/// count from 1.
pub(crate) fn test_every_card(
    row: &mut SeqList<TableCard>,
    mut is_due: impl FnMut(usize, u32) -> bool,
) {
    // starter: hole test_every_card
    for position in 1..=row.len() {
        if let Some(card) = row.get_mut(position - 1)
            && is_due(position, card.number)
        {
            card.turn_over();
        }
    }
}

/// A linked list has no random access, so reaching a card means passing all the cards before it.
pub(crate) fn follow_links(
    row: &mut LinkedList<TableCard>,
    mut is_due: impl FnMut(usize, u32) -> bool,
) {
    for (position, card) in (1..).zip(row) {
        if is_due(position, card.number) {
            card.turn_over();
        }
    }
}

impl Setting for Method {
    const NAME: &str = "method";
    const VALUE: &str = "step|test|list";
    const HELP: Text = Text::new(
        "Step by the base (default), test every card, or walk a linked list; the last two take n×b steps",
        "按基数跳步（step，默认）、逐张判断（test）或遍历链表（list）；后两种需 n×b 步",
    );

    fn parse(text: &str) -> Result<Method, Text> {
        match text {
            "step" => Ok(Method::Step),
            "test" => Ok(Method::Test),
            "list" => Ok(Method::List),
            _ => Err(Text::new(
                "expected step, test or list",
                "应为 step、test 或 list",
            )),
        }
    }
}
