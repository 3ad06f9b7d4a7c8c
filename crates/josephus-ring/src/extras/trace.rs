//! The `trace` command: shows the ring after each round, or the tree search for each person.

use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::Problem;
use crate::counting::Counting;
use crate::extras::method::Method;
use crate::extras::ranking::Ranking;
use crate::extras::step::{Step, order_view};
use crate::extras::wide_tree::{LEAF_BITS, WideTree};

pub(crate) fn trace(problem: Problem, settings: &Settings, trace: &mut Trace) {
    let order = if settings.get::<Method>().uses_tree(&problem) {
        trace_tree(&problem, trace)
    } else {
        trace_list(&problem, trace)
    };
    trace.frame(
        text!("The ring is empty.", "所有人都已出列。"),
        || [order_view(&order)],
    );
    trace.count(
        "deletions",
        Text::new("deletions", "删除结点"),
        order.len() as u64,
    );
}

fn trace_list(problem: &Problem, trace: &mut Trace) -> Vec<usize> {
    let mut counting = Counting::new(problem.first_count, &problem.passwords);
    let mut order = Vec::new();
    while let Some(step) = Step::take(&mut counting) {
        order.push(step.leaver.number);
        trace.frame(step.caption(), || [step.view()]);
    }
    trace.count(
        "links_followed",
        Text::new("links followed", "指针后移"),
        counting.ring.links_followed,
    );
    order
}

fn trace_tree(problem: &Problem, trace: &mut Trace) -> Vec<usize> {
    let mut ranking = Ranking::new(problem.first_count, &problem.passwords);
    introduce_tree(problem, &ranking.seats, trace);
    let (mut order, mut links) = (Vec::new(), 0);
    let (mut start, mut count) = (ranking.rank, ranking.count);
    while let Some(seat) = ranking.count_out() {
        let (number, password) = (seat + 1, ranking.count);
        order.push(number);
        let (rank, left) = (ranking.rank, ranking.seats.len() + 1);
        links += ((count - 1) % left) as u64;
        let caption = text!(
            "({start} + {count} - 1) mod {left} = {rank}: person {number} leaves, with password {password}.",
            "({start} + {count} - 1) mod {left} = {rank}：{number} 号出列，其密码为 {password}。",
        );
        trace.frame(caption, || search_views(&ranking.seats, seat));
        (start, count) = (rank, password);
    }
    trace.count(
        "nodes_visited",
        Text::new("nodes visited", "访问结点"),
        (order.len() * ranking.seats.height()) as u64,
    );
    trace.count(
        "links_followed",
        Text::new("links that a list would follow", "链表解法所需的指针后移"),
        links,
    );
    order
}

fn introduce_tree(problem: &Problem, seats: &WideTree, trace: &mut Trace) {
    let caption = text!(
        "The leaver's rank, from 0, is (the last rank + m - 1) mod the people left.",
        "名次从 0 算起，出列者的名次为 (上一名次 + m - 1) mod 剩余人数。",
    );
    trace.frame(caption, || {
        let person = |(number, password): (usize, _)| Item::new(number).noted(password);
        let people = (1..).zip(&problem.passwords).map(person);
        [
            View::sequence(text!("person", "编号"), people)
                .with_notes(Text::new("password", "密码")),
        ]
    });
    if let Some((root, _)) = seats.path_to(0).first() {
        let caption = text!(
            "A node counts the people before each child. A leaf holds up to {LEAF_BITS} people.",
            "结点记录各个孩子之前的人数，每个叶结点至多容纳 {LEAF_BITS} 人。",
        );
        trace.frame(caption, || {
            [View::sequence(
                text!("level 1", "第 1 层"),
                root.iter().map(Item::new),
            )]
        });
    }
}

/// Shows the nodes and the leaf through which `seat` was just found, as they were before its
/// removal.
fn search_views(seats: &WideTree, seat: usize) -> Vec<View> {
    let mut views = Vec::new();
    for (level, (counts, taken)) in (1..).zip(seats.path_to(seat)) {
        // The removal has already subtracted this person from the counts of the later children.
        let item = |(child, before): (usize, &u32)| {
            Item::new(before + u32::from(child > taken)).marked(child == taken)
        };
        let items = counts.iter().enumerate().map(item);
        views.push(View::sequence(
            text!("level {level}", "第 {level} 层"),
            items,
        ));
    }
    let first = seat - seat % LEAF_BITS;
    let leaf = (first..first + LEAF_BITS).filter(|&other| other == seat || seats.contains(other));
    let people: Vec<Item> = leaf
        .map(|other| Item::new(other + 1).marked(other == seat))
        .collect();
    // A full leaf has more items than one view can show.
    for part in people.chunks(View::MOST_ITEMS) {
        views.push(View::sequence(text!("leaf", "叶结点"), part.to_vec()));
    }
    views
}
