//! Shows the table to the players.

use lab_cards::Card;
use lab_kit::{Dialogue, Lang, text};

use crate::player::Player;
use crate::shoe::Shoe;
use crate::{Hand, Round, Rules, Table};

pub(super) fn heading(dialogue: &mut Dialogue<'_>, number: u64) {
    dialogue.say(text!("\nRound {number}", "\n第 {number} 局"));
}

/// Shows the hands in play. With `sees_all`, a super player also sees the dealer's first card and
/// the next card in the shoe.
pub(super) fn hands(dialogue: &mut Dialogue<'_>, table: &Table, sees_all: bool) {
    let lang = dialogue.lang();
    let dealer = lang.pick("dealer", "庄家").to_owned();
    let mut rows = vec![if sees_all {
        row(
            dialogue,
            dealer,
            table.dealer(),
            &table.rules,
            String::new(),
        )
    } else {
        hidden_dealer(dialogue, table.dealer().cards()[1])
    }];
    for seat in table.seats_in_play() {
        let stake = table.players()[seat].stake();
        let stake = text!("stake {stake}", "赌注 {stake}").render(lang);
        rows.push(row(
            dialogue,
            name(seat, lang),
            table.hand(seat),
            &table.rules,
            stake,
        ));
    }
    if sees_all {
        rows.push(next_card(dialogue, &table.shoe));
    }
    dialogue.blank_line();
    dialogue.table(&rows);
}

/// Shows the final hands, and what each of the `seats` won or lost.
pub(super) fn results(dialogue: &mut Dialogue<'_>, seats: &[usize], rounds: &[Round]) {
    let lang = dialogue.lang();
    let Round { dealer, rules, .. } = &rounds[0];
    let title = lang.pick("dealer", "庄家").to_owned();
    let mut rows = vec![row(dialogue, title, dealer, rules, String::new())];
    for (&seat, round) in seats.iter().zip(rounds) {
        let result = round.result().render(lang);
        rows.push(row(
            dialogue,
            name(seat, lang),
            &round.player,
            rules,
            result,
        ));
    }
    dialogue.say(text!("\nThe dealer shows the cards.", "\n庄家亮牌。"));
    dialogue.table(&rows);
}

/// Shows everyone's wins, losses, draws and money so far.
pub(super) fn tally(dialogue: &mut Dialogue<'_>, players: &[Player]) {
    let lang = dialogue.lang();
    let header = match lang {
        Lang::En => ["so far", "wins", "losses", "draws", "money"],
        Lang::Zh => ["战绩", "胜", "负", "平", "筹码"],
    };
    let mut rows = vec![header.map(String::from)];
    for (seat, player) in players.iter().enumerate() {
        let money = match player.money() {
            0 => lang.pick("0 (out)", "0（出局）").to_owned(),
            money => money.to_string(),
        };
        let record = player.record();
        let [wins, losses, draws] =
            [record.wins, record.losses, record.draws].map(|n| n.to_string());
        rows.push([name(seat, lang), wins, losses, draws, money]);
    }
    dialogue.blank_line();
    dialogue.table(&rows);
}

pub(super) fn hidden_dealer(dialogue: &Dialogue<'_>, up_card: Card) -> [String; 4] {
    let title = dialogue.lang().pick("dealer", "庄家").to_owned();
    let cards = format!("## {}", dialogue.cards([up_card]));
    [title, cards, String::new(), String::new()]
}

pub(super) fn next_card(dialogue: &Dialogue<'_>, shoe: &Shoe) -> [String; 4] {
    let title = dialogue.lang().pick("next card", "下一张").to_owned();
    let card = dialogue.cards(shoe.cards().take(1));
    [title, card, String::new(), String::new()]
}

pub(super) fn name(seat: usize, lang: Lang) -> String {
    let number = seat + 1;
    text!("player {number}", "玩家 {number}").render(lang)
}

fn row(
    dialogue: &Dialogue<'_>,
    name: String,
    hand: &Hand,
    rules: &Rules,
    remark: String,
) -> [String; 4] {
    let total = hand.total(rules);
    let total = if hand.is_bust(rules) {
        text!("= {total}, bust", "{total} 点，爆牌").render(dialogue.lang())
    } else {
        text!("= {total}", "{total} 点").render(dialogue.lang())
    };
    [
        name,
        dialogue.cards(hand.cards().iter().copied()),
        total,
        remark,
    ]
}
