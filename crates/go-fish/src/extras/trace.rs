//! The `trace` command: shows a hand's list after each insertion and deletion.

use std::cell::Cell;

use lab_cards::{Card, Rank};
use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::event::{Ask, Event, Seat};
use crate::game::play_out;
use crate::{List, Problem};

/// Repeats the game's operations one at a time, on separate lists.
pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut hands = Hands::default();
    for event in play_out(&problem.deck, problem.hand_size) {
        match event {
            Event::IsDealt(seat, card) => {
                let caption = text!(
                    "Player {seat} is dealt {card}.",
                    "给玩家 {seat} 发一张 {card}。"
                );
                hands.insert(seat, card);
                trace.frame(caption, || hands.views(|held| held == card));
            }
            Event::Draws(seat, card) => {
                let caption = text!(
                    "Player {seat} has no cards, and draws {card}.",
                    "玩家 {seat} 没有牌，补一张 {card}。"
                );
                hands.insert(seat, card);
                trace.frame(caption, || hands.views(|held| held == card));
            }
            Event::Fishes(
                Ask {
                    asker,
                    target,
                    rank,
                },
                Some(card),
            ) => {
                let caption = text!(
                    "Player {asker} asks for {rank}, gets none, and fishes {card}.",
                    "玩家 {asker} 索要 {rank}，对方没有，摸到 {card}。",
                );
                hands.delete(target, rank);
                hands.insert(asker, card);
                trace.frame(caption, || hands.views(|held| held == card));
            }
            Event::Takes(ask, _) => hand_over(ask, &mut hands, trace),
            Event::Books(seat, rank) => {
                let caption = text!(
                    "Player {seat} has a book of {rank}, which is deleted.",
                    "玩家 {seat} 的 {rank} 已成套，从链表中删除。",
                );
                hands.delete(seat, rank);
                trace.frame(caption, || hands.views(|_| false));
            }
            _ => {}
        }
    }
    let links_label = Text::new("links followed in deleting", "删除时的指针后移");
    trace.count(
        "insertions",
        Text::new("insertions", "插入结点"),
        hands.insertions,
    );
    trace.count(
        "deletions",
        Text::new("deletions", "删除结点"),
        hands.deletions,
    );
    trace.count("links_followed", links_label, hands.links_followed.get());
}

fn hand_over(
    Ask {
        asker,
        target,
        rank,
    }: Ask,
    hands: &mut Hands,
    trace: &mut Trace,
) {
    let caption = text!(
        "Player {asker} asks for {rank}, and player {target} must delete the marked cards.",
        "玩家 {asker} 索要 {rank}，从玩家 {target} 的链表中删除带标记的牌。",
    );
    let is_asked = |card: Card| card.rank == rank && hands.holds(target, card);
    trace.frame(caption, || hands.views(is_asked));
    for card in hands.delete(target, rank) {
        hands.insert(asker, card);
        let caption = text!(
            "Player {asker} inserts {card} at the head.",
            "玩家 {asker} 把 {card} 插入表头。"
        );
        trace.frame(caption, || hands.views(|held| held == card));
    }
}

#[derive(Default)]
struct Hands {
    lists: [List<Card>; 2],
    insertions: u64,
    deletions: u64,
    links_followed: Cell<u64>,
}

impl Hands {
    fn insert(&mut self, seat: Seat, card: Card) {
        self.lists[seat.0].push_front(card);
        self.insertions += 1;
    }

    fn delete(&mut self, seat: Seat, rank: Rank) -> Vec<Card> {
        // The list tests a card once for each link that it follows.
        let deleted = self.lists[seat.0].remove_all(|card| {
            self.links_followed.update(|count| count + 1);
            card.rank == rank
        });
        self.deletions += deleted.len() as u64;
        deleted
    }

    fn holds(&self, seat: Seat, card: Card) -> bool {
        self.lists[seat.0].find(|&held| held == card).is_some()
    }

    fn views(&self, is_marked: impl Fn(Card) -> bool) -> [View; 2] {
        [Seat(0), Seat(1)].map(|seat| {
            let item = |&card: &Card| Item::from(card).marked(is_marked(card));
            View::list(
                text!("player {seat}", "玩家 {seat}"),
                self.lists[seat.0].iter().map(item),
            )
        })
    }
}
