//! The `trace` command: shows a hand after each insertion, or the bit set that the hand fills.

use std::cell::Cell;
use std::cmp::Ordering;
use std::iter;

use lab_cards::{Card, Rank, Suit};
use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::extras::bitset::CardSet;
use crate::extras::method::Method;
use crate::problem::Hand;
use crate::sort::insert_last;
use crate::{Problem, highest_first};

pub(crate) fn trace(problem: Problem, settings: &Settings, trace: &mut Trace) {
    match settings.get() {
        Method::Insertion => trace_insertion(problem, trace),
        Method::Bitset => trace_bitset(problem, trace),
    }
}

fn trace_insertion(problem: Problem, trace: &mut Trace) {
    // The comparator counts its calls, so the sort needs no counter of its own.
    let (comparisons, moves) = (Cell::new(0), Cell::new(0));
    let compare = |a: &Card, b: &Card| {
        let order = highest_first(a, b);
        comparisons.update(|count| count + 1);
        // Each card that the new card passes is moved one place to the right.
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

/// Shows the sorted part of `hand`, up to index `last`, and the unsorted part.
fn halves(hand: &Hand, last: usize, inserted: Card) -> [View; 2] {
    let (sorted, waiting) = hand.split_at(last + 1);
    let item = |&card: &Card| Item::from(card).marked(card == inserted);
    [
        View::sequence(text!("sorted", "有序区"), sorted.iter().map(item)),
        View::sequence(text!("waiting", "无序区"), waiting.iter().map(item)),
    ]
}

fn trace_bitset(problem: Problem, trace: &mut Trace) {
    let mut bits_set = 0;
    for (number, hand) in (1..).zip(problem.hands) {
        let mut set = CardSet::default();
        for card in hand {
            set.insert(card);
            bits_set += 1;
        }
        let caption = text!(
            "Hand {number}: set the bit of each card.",
            "第 {number} 手牌：将每张牌对应的二进制位设为 1。",
        );
        trace.frame(caption, || {
            let dealt = View::sequence(text!("dealt", "排序前"), hand);
            let suits = Suit::ALL.into_iter().rev();
            let ranks = Rank::ALL.into_iter().rev().map(Item::new);
            let ranks = View::sequence(text!("rank", "点数"), ranks);
            [dealt, ranks]
                .into_iter()
                .chain(suits.map(move |suit| bits(set, suit)))
        });
        let caption = text!(
            "Read the set bits, from A down to 2 and each column from the top.",
            "从 A 到 2 逐列自上而下，读出为 1 的位。",
        );
        trace.frame(caption, || {
            let sorted = iter::from_fn(|| set.pop_highest());
            [View::sequence(text!("sorted", "排序后"), sorted)]
        });
    }
    trace.count("comparisons", Text::new("comparisons", "比较"), 0);
    trace.count("bits_set", Text::new("bits set", "置位"), bits_set);
}

/// Shows the bits of one suit, from the ace down.
fn bits(set: CardSet, suit: Suit) -> View {
    let bit = |rank| Item::new(u8::from(set.contains(Card::new(suit, rank))));
    View::sequence(
        text!("{suit}", "{suit}"),
        Rank::ALL.into_iter().rev().map(bit),
    )
}
