//! Watching the sort: a hand after each insertion.

use std::cell::Cell;
use std::cmp::Ordering;

use lab_cards::Card;
use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::problem::Hand;
use crate::sort::insert_last;
use crate::{Problem, highest_first};

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    // The sort is given a comparator that counts, so it needs no counting of its own.
    let (comparisons, moves) = (Cell::new(0), Cell::new(0));
    let compare = |a: &Card, b: &Card| {
        let order = highest_first(a, b);
        comparisons.update(|count| count + 1);
        // Each card that the new one passes moves one place to the right.
        moves.update(|count| count + u64::from(order == Ordering::Less));
        order
    };

    for (number, mut hand) in (1..).zip(problem.hands) {
        let caption = text!("Hand {number}, as dealt.", "第 {number} 手牌的初始状态。");
        trace.frame(caption, || halves(&hand, 0, hand[0]));
        for next in 1..hand.len() {
            let (card, moves_before) = (hand[next], moves.get());
            insert_last(&mut hand[..=next], compare);
            let moved = moves.get() - moves_before;
            let caption = text!(
                "Insert {card}. Cards moved right: {moved}.",
                "插入 {card}，后移的牌数：{moved}。",
            );
            trace.frame(caption, || halves(&hand, next, card));
        }
    }
    trace.count(
        "comparisons",
        Text::new("comparisons", "比较"),
        comparisons.get(),
    );
    trace.count("moves", Text::new("cards moved right", "后移"), moves.get());
}

/// The part of `hand` that is sorted, up to index `last`, and the part that waits.
fn halves(hand: &Hand, last: usize, inserted: Card) -> [View; 2] {
    let (sorted, waiting) = hand.split_at(last + 1);
    let item = |&card: &Card| Item::from(card).marked(card == inserted);
    [
        View::sequence(text!("sorted", "有序区"), sorted.iter().map(item)),
        View::sequence(text!("waiting", "无序区"), waiting.iter().map(item)),
    ]
}
