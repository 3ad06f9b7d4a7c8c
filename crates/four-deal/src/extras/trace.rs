//! The `trace` command: shows each round of the deal, each pass of the sort, and the check.

use std::cell::Cell;
use std::cmp::Ordering;

use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::Problem;
use crate::card::{PackCard, lowest_first, sorted_pack};
use crate::check::{Verdict, check, count_copies};
use crate::sort::bubble_pass;
use crate::table::{PLAYERS, Table};

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut table = Table::new(&problem.cards);
    trace_deal(&mut table, problem.kitty_size, trace);

    // The comparator counts its calls, so the sort needs no counter of its own.
    let (comparisons, swaps) = (Cell::new(0), Cell::new(0));
    let compare = |a: &PackCard, b: &PackCard| {
        let order = lowest_first(a, b);
        comparisons.update(|count| count + 1);
        swaps.update(|count| count + u64::from(order == Ordering::Greater));
        order
    };
    let lists = table.hands.iter_mut().chain([&mut table.pack]);
    for (number, list) in (1..).zip(lists).filter(|(_, list)| !list.is_empty()) {
        trace_sort(&name(number), list.as_mut_slice(), compare, trace);
    }
    trace_check(&table.cards(), problem.cards.len(), trace);

    let deletions = (problem.cards.len() - table.pack.len()) as u64;
    for (name, en, zh, count) in [
        ("deletions", "deletions", "删除", deletions),
        ("moves", "cards moved up", "前移", table.pack.moves),
        ("comparisons", "comparisons", "比较", comparisons.get()),
        ("swaps", "swaps", "交换", swaps.get()),
    ] {
        trace.count(name, Text::new(en, zh), count);
    }
}

fn trace_deal(table: &mut Table, kitty_size: usize, trace: &mut Trace) {
    let pack_view = |table: &Table| {
        let cards = table.pack.as_slice().iter();
        View::sequence(text!("pack", "牌堆"), cards.map(item))
    };
    let caption = text!("The pack, from the top.", "发牌前的牌堆，自上而下。");
    trace.frame(caption, || [pack_view(table)]);

    for round in 1..=(table.pack.len() - kitty_size) / PLAYERS {
        let moves_before = table.pack.moves;
        table.deal_round();
        let moved = table.pack.moves - moves_before;
        let caption = text!(
            "Round {round}: the top card is deleted four times. Cards moved up: {moved}.",
            "第 {round} 轮发牌：删除表头的牌 4 次，共前移 {moved} 次。",
        );
        trace.frame(caption, || {
            let hands = (1..).zip(&table.hands);
            let hands = hands.map(|(number, hand)| row(&name(number), hand.as_slice(), round - 1));
            [pack_view(table)].into_iter().chain(hands)
        });
    }
}

/// Makes the same passes as `bubble_sort`, and marks the cards that are in their final places.
fn trace_sort(
    name: &Text<String>,
    cards: &mut [PackCard],
    compare: impl Fn(&PackCard, &PackCard) -> Ordering,
    trace: &mut Trace,
) {
    let Text { en, zh } = name;
    trace.frame(
        text!("Before sorting: {en}.", "{zh}：排序前。"),
        || [row(name, cards, cards.len())],
    );
    for (pass, unsorted) in (1..).zip((2..=cards.len()).rev()) {
        if !bubble_pass(&mut cards[..unsorted], &compare) {
            let caption = text!(
                "Pass {pass} swaps nothing, so the cards are in order.",
                "第 {pass} 趟没有发生交换，排序结束。",
            );
            trace.frame(caption, || [row(name, cards, 0)]);
            return;
        }
        let greatest = cards[unsorted - 1];
        let caption = text!(
            "After pass {pass}, {greatest} is in its final place.",
            "第 {pass} 趟结束，{greatest} 已在最终位置。",
        );
        // The last pass puts both of its cards in their final places.
        let first_final = if unsorted == 2 { 0 } else { unsorted - 1 };
        trace.frame(caption, || [row(name, cards, first_final)]);
    }
}

fn trace_check(cards: &[PackCard], pack_size: usize, trace: &mut Trace) {
    let Verdict { missing, repeated } = check(cards, pack_size);
    let (missing, repeated) = (missing.len(), repeated.len());
    let caption = text!(
        "Count the copies of each card. Missing: {missing}. Repeated: {repeated}.",
        "统计每张牌出现的次数：缺牌 {missing} 张，重牌 {repeated} 张。",
    );
    trace.frame(caption, || {
        let copies = count_copies(cards);
        let items = sorted_pack(pack_size).into_iter().map(|card| {
            let count = copies[card.place()];
            item(&card).noted(count).marked(count != 1)
        });
        [View::sequence(text!("card", "牌"), items).with_notes(Text::new("copies", "次数"))]
    });
}

/// Lists 1 to 4 are the hands, and list 5 is the kitty.
fn name(number: usize) -> Text<String> {
    match number {
        ..=PLAYERS => text!("player {number}", "玩家 {number}").to_strings(),
        _ => text!("kitty", "底牌").to_strings(),
    }
}

fn row(name: &Text<String>, cards: &[PackCard], first_marked: usize) -> View {
    let items = cards.iter().enumerate();
    let items = items.map(|(index, card)| item(card).marked(index >= first_marked));
    View::sequence(name.clone(), items)
}

fn item(card: &PackCard) -> Item {
    match *card {
        PackCard::Ordinary(card) => Item::from(card),
        joker => Item::new(joker),
    }
}
