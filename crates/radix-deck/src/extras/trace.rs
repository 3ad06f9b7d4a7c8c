//! The `trace` command: shows the buckets of each pass, and the links that form them.

use std::cell::Cell;

use lab_cards::{Card, Rank, Suit};
use lab_kit::{Item, Settings, Text, Trace, View, spaced, text};

use crate::extras::picture;
use crate::key::Key;
use crate::{Problem, StaticList};

const ORDER: Text = Text::new("order", "链表");

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut list = StaticList::new(problem.cards);
    let caption = text!(
        "The cards fill the array, and each cell links to the next.",
        "把牌依次存入数组，每个结点指向下一个结点。",
    );
    trace.frame(caption, || [cells(&list), picture::order(ORDER, &list)]);

    let (links_followed, mut buckets_visited) = (Cell::new(0), 0);
    for key in problem.leading.passes() {
        // `distribute` asks for one digit for each link that it follows.
        let buckets = list.distribute(key.radix(), |&card| {
            links_followed.update(|count| count + 1);
            key.digit(card)
        });
        let name = |digit: usize| match key {
            Key::Suit => Suit::ALL[digit].to_string(),
            Key::Rank => Rank::ALL[digit].to_string(),
        };
        let item = |index, card| Item::from(card).noted(index);
        let Text { en, zh } = key.name();
        let caption = text!(
            "Distribute by {en}. The number after @ is the card's index.",
            "按{zh}分配，@ 后面是牌在数组中的下标。",
        );
        trace.frame(caption, || {
            [picture::buckets(&list, &buckets, name, item), cells(&list)]
        });

        list.collect(&buckets);
        buckets_visited += buckets.len() as u64;
        let caption = text!(
            "Collect: each bucket's tail links to the next one's head.",
            "收集：把各桶首尾相连。",
        );
        trace.frame(caption, || [cells(&list), picture::order(ORDER, &list)]);
    }
    let links_label = Text::new("links followed", "指针后移");
    trace.count("links_followed", links_label, links_followed.get());
    trace.count(
        "buckets_visited",
        Text::new("buckets visited", "收集时检查的桶"),
        buckets_visited,
    );
}

/// Shows the array as it is stored, with the head of the list marked.
fn cells(list: &StaticList<Card>) -> View {
    let items = (0..).zip(list.cells()).map(|(index, (&card, next))| {
        let is_head = list.head() == Some(index);
        Item::from(card).noted(spaced(next)).marked(is_head)
    });
    View::sequence(text!("card", "牌"), items)
        .numbered(Text::new("index", "下标"), 0)
        .with_notes(Text::new("next", "next"))
}
