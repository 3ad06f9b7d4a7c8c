//! The reply to `best`. It is returned like a refusal, so that the question is asked again.

use itertools::Itertools;
use lab_cards::Card;
use lab_kit::{Lang, Text};

use crate::Table;
use crate::extras::casino::CasinoRound;
use crate::extras::house::House;
use crate::extras::odds::{Move, Odds};

pub(super) fn at_table(table: &Table, seat: usize) -> Text<String> {
    let mut house = House::classic(table.rules);
    if table.shoe.is_endless() {
        // With this many decks, drawing a card hardly changes the odds.
        house.decks = House::MOST_DECKS;
    }
    let (cards, up_card) = (table.hand(seat).cards(), table.dealer().cards()[1]);
    among(&[Move::Hit, Move::Stand], &Odds::new(house), cards, up_card)
}

pub(super) fn in_casino(round: &CasinoRound<'_>, index: usize, odds: &Odds) -> Text<String> {
    let open = round.open_moves(index);
    let mut advice = among(&open, odds, &round.hands()[index].cards, round.up_card());
    // A hand that can be split can also be doubled, and both cost the same.
    if round.allows(index, Move::Double) && !open.contains(&Move::Double) {
        advice.en += "\nThe moves that you cannot pay for are left out.";
        advice.zh += "\n因筹码不足而无法采用的选择未予列出。";
    }
    advice
}

/// Names the best of the `open` moves, and lists the expected gain of each.
fn among(open: &[Move], odds: &Odds, cards: &[Card], up_card: Card) -> Text<String> {
    let mut moves = odds.advice(cards.iter().map(|card| card.rank), up_card.rank);
    moves.retain(|(action, _)| open.contains(action));
    let gains = |lang: Lang| {
        let gain = |(action, gain): &(Move, f64)| {
            format!("{} {:+.1}%", action.name().get(lang), 100.0 * gain)
        };
        moves.iter().map(gain).join(lang.pick(", ", "，"))
    };
    let (best, gains) = (
        moves[0].0.name(),
        Text::new(gains(Lang::En), gains(Lang::Zh)),
    );
    Text::new(
        format!(
            "Best: {}. Average gain, judging only by your cards and the up-card:\n  {}",
            best.en, gains.en
        ),
        format!(
            "最优选择：{}。只按你的手牌和庄家的明牌计算，期望收益占赌注的比例为：\n  {}",
            best.zh, gains.zh
        ),
    )
}
