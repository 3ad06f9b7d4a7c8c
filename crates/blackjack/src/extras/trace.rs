//! The `trace` command: shows the hands after each card.

use lab_cards::Card;
use lab_kit::{Item, Settings, Text, Trace, View, text};

use crate::{Hand, Problem, Round, Table};

const PLAYER: Text = Text::new("player", "玩家");
const DEALER: Text = Text::new("dealer", "庄家");

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let mut table = Table::new(problem.rules, problem.money, problem.shoe);
    let (mut rounds, mut cards_drawn) = (0, 0);
    for plan in problem.plans {
        let money = table.money();
        if money == 0 {
            break;
        }
        rounds += 1;
        let caption = text!(
            "Round {rounds} starts with money {money}.",
            "第 {rounds} 局开始，筹码为 {money}。",
        );
        trace.frame(caption, || {
            [View::ring(text!("shoe", "牌靴"), table.shoe.cards(), 0)]
        });
        let round = table.play_round(plan).expect("the player has money");
        cards_drawn += round.player.cards().len() + round.dealer.cards().len();
        retell(&round, trace);
    }
    trace.count("rounds", Text::new("rounds", "局数"), rounds);
    trace.count(
        "cards_drawn",
        Text::new("cards drawn", "发牌"),
        cards_drawn as u64,
    );
}

/// A hand keeps its cards in order, so the steps can be recovered from a finished round.
fn retell(round: &Round, trace: &mut Trace) {
    let (player, dealer) = (round.player.cards(), round.dealer.cards());
    let caption = text!("Each side takes two cards.", "双方各拿两张牌。");
    trace.frame(caption, || hands(round, &player[..2], &dealer[..2], None));
    for last in 2..player.len() {
        let card = player[last];
        let caption = text!(
            "The player hits and gets {card}.",
            "玩家要牌，得到 {card}。"
        );
        trace.frame(caption, || {
            hands(round, &player[..=last], &dealer[..2], Some(PLAYER))
        });
    }
    for last in 2..dealer.len() {
        let card = dealer[last];
        let caption = text!("The dealer draws {card}.", "庄家要牌，得到 {card}。");
        trace.frame(caption, || {
            hands(round, player, &dealer[..=last], Some(DEALER))
        });
    }
    let (Text { en, zh }, money) = (round.result(), round.money);
    let caption = text!(
        "The player {en}, and has {money}.",
        "结算：玩家{zh}，筹码为 {money}。"
    );
    trace.frame(caption, || hands(round, player, dealer, None));
}

/// Shows both hands, with the total after each card. The last card of the side that `drew` is
/// marked.
fn hands(round: &Round, player: &[Card], dealer: &[Card], drew: Option<Text>) -> [View; 2] {
    [(PLAYER, player), (DEALER, dealer)].map(|(side, cards)| {
        let mut hand = Hand::new();
        let items = cards.iter().map(|&card| {
            hand.push(card);
            let is_new = drew == Some(side) && hand.cards().len() == cards.len();
            Item::from(card)
                .noted(hand.total(&round.rules))
                .marked(is_new)
        });
        View::sequence(side, items).with_notes(Text::new("total", "累计点数"))
    })
}
