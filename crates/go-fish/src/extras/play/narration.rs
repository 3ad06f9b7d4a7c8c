//! Tells the user what happens, without showing cards that they could not see.

use lab_kit::{Dialogue, Lang, Text, spaced, text};

use crate::event::{Ask, Event, Seat};
use crate::game::Game;

pub(super) const HUMAN: Seat = Seat(0);

pub(super) fn narrate(dialogue: &mut Dialogue<'_>, game: &Game, event: &Event) {
    match *event {
        Event::IsDealt(..) | Event::Holds(..) => {}
        Event::Books(seat, rank) => {
            let rank = dialogue.rank(rank);
            match seat {
                HUMAN => dialogue.say(text!(
                    "You lay down a book of {rank}!",
                    "你集齐了一套 {rank}！"
                )),
                _ => dialogue.say(text!(
                    "Player {seat} lays down a book of {rank}.",
                    "玩家 {seat} 集齐了一套 {rank}。"
                )),
            }
        }
        Event::Draws(HUMAN, card) => {
            let card = dialogue.cards([card]);
            dialogue.say(text!(
                "You have no cards, and draw {card}.",
                "你手里没牌了，补到 {card}。"
            ));
        }
        Event::Draws(seat, _) => {
            dialogue.say(text!(
                "Player {seat} has no cards, and draws one.",
                "玩家 {seat} 手里没牌了，补一张。"
            ));
        }
        Event::Takes(ask, ref cards) => {
            let cards = dialogue.cards(cards.iter().copied());
            tell_request(
                dialogue,
                ask,
                text!("{cards} handed over", "得到 {cards}").to_strings(),
            );
        }
        Event::Fishes(ask, None) => {
            let reply = text!("none, and the stock is empty", "没要到，牌堆也已摸完");
            tell_request(dialogue, ask, reply.to_strings());
        }
        // A drawn card of the requested rank is shown to everyone, because it earns another turn.
        Event::Fishes(ask, Some(card)) if card.rank == ask.rank => {
            let card = dialogue.cards([card]);
            let reply = text!(
                "go fish, and it is {card} after all",
                "没要到，却正好摸到 {card}"
            );
            tell_request(dialogue, ask, reply.to_strings());
        }
        Event::Fishes(ask, Some(card)) if ask.asker == HUMAN => {
            let card = dialogue.cards([card]);
            let reply = text!("go fish, and it is {card}", "没要到，摸到 {card}");
            tell_request(dialogue, ask, reply.to_strings());
        }
        Event::Fishes(ask, Some(_)) => {
            tell_request(
                dialogue,
                ask,
                text!("go fish", "没要到，摸一张牌").to_strings(),
            );
        }
        Event::Score(_) => show_table(dialogue, game),
        Event::Winners(ref seats) => match seats[..] {
            [HUMAN] => dialogue.say(text!("You win!", "你赢了！")),
            [seat] => dialogue.say(text!("Player {seat} wins.", "玩家 {seat} 获胜。")),
            _ => {
                let seats = spaced(seats);
                dialogue.say(text!(
                    "A tie between players {seats}.",
                    "玩家 {seats} 并列第一。"
                ));
            }
        },
    }
}

fn tell_request(dialogue: &mut Dialogue<'_>, ask: Ask, Text { en, zh }: Text<String>) {
    let (Ask { asker, target, .. }, rank) = (ask, dialogue.rank(ask.rank));
    match (asker, target) {
        (HUMAN, _) => dialogue.say(text!(
            "You ask player {target} for {rank}: {en}.",
            "你向玩家 {target} 索要 {rank}：{zh}。",
        )),
        (_, HUMAN) => dialogue.say(text!(
            "Player {asker} asks you for {rank}: {en}.",
            "玩家 {asker} 向你索要 {rank}：{zh}。",
        )),
        _ => dialogue.say(text!(
            "Player {asker} asks player {target} for {rank}: {en}.",
            "玩家 {asker} 向玩家 {target} 索要 {rank}：{zh}。",
        )),
    }
}

/// Shows how many cards and books each player has, and how many cards are in the stock.
pub(super) fn show_table(dialogue: &mut Dialogue<'_>, game: &Game) {
    let lang = dialogue.lang();
    let header = match lang {
        Lang::En => ["", "cards", "books"],
        Lang::Zh => ["", "张数", "套数"],
    };
    let mut rows = vec![header.map(String::from)];
    for seat in game.seats() {
        let name = match seat {
            HUMAN => lang.pick("you", "你").to_owned(),
            _ => text!("player {seat}", "玩家 {seat}").render(lang),
        };
        let [cards, books] = [game.hand(seat).len(), game.books(seat)].map(|n| n.to_string());
        rows.push([name, cards, books]);
    }
    let stock = lang.pick("stock", "牌堆").to_owned();
    rows.push([stock, game.stock().len().to_string(), String::new()]);
    dialogue.blank_line();
    dialogue.table(&rows);
}
