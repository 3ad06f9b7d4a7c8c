//! Shows a casino's table to the players.

use std::cmp::Ordering;

use lab_cards::Card;
use lab_kit::{Dialogue, Lang, text};

use crate::extras::casino::{CasinoRound, StakedHand};
use crate::extras::play::screen;
use crate::player::Outcome;

/// Shows the hands in play. With `sees_all`, a super player also sees the dealer's first card and
/// the next card in the shoe.
pub(super) fn hands(dialogue: &mut Dialogue<'_>, round: &CasinoRound<'_>, sees_all: bool) {
    let lang = dialogue.lang();
    let mut rows = rows(dialogue, round, |&StakedHand { stake, .. }| {
        text!("stake {stake}", "赌注 {stake}").render(lang)
    });
    if sees_all {
        rows.push(screen::next_card(dialogue, &round.shoe));
    } else {
        rows[0] = screen::hidden_dealer(dialogue, round.up_card());
    }
    dialogue.blank_line();
    dialogue.table(&rows);
}

/// Shows the final hands, and what each won or lost.
pub(super) fn results(dialogue: &mut Dialogue<'_>, round: &CasinoRound<'_>) {
    let lang = dialogue.lang();
    let rows = rows(dialogue, round, |hand| {
        let returned = round.returned(hand);
        let outcome = match returned.cmp(&hand.stake) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Loss,
        };
        outcome.in_words(returned.abs_diff(hand.stake)).render(lang)
    });
    dialogue.say(text!("\nThe dealer shows the cards.", "\n庄家亮牌。"));
    dialogue.table(&rows);
}

/// Names the owner of a hand and, after a split, which of the two hands it is.
pub(super) fn name(round: &CasinoRound<'_>, index: usize, lang: Lang) -> String {
    let seat = round.hands()[index].seat;
    let name = screen::name(seat, lang);
    let own = |hands: &[StakedHand]| hands.iter().filter(|hand| hand.seat == seat).count();
    if own(round.hands()) == 1 {
        return name;
    }
    let number = own(&round.hands()[..=index]);
    text!("{name}, hand {number}", "{name} 第 {number} 手").render(lang)
}

/// Returns the dealer's row, and then one row for each hand.
fn rows(
    dialogue: &Dialogue<'_>,
    round: &CasinoRound<'_>,
    remark: impl Fn(&StakedHand) -> String,
) -> Vec<[String; 4]> {
    let lang = dialogue.lang();
    let row = |name, cards: &[Card], is_natural, remark| {
        let total = total(round, cards, is_natural, lang);
        [name, dialogue.cards(cards.iter().copied()), total, remark]
    };
    let dealer = lang.pick("dealer", "庄家").to_owned();
    let mut rows = vec![row(
        dealer,
        round.dealer(),
        round.dealer_has_natural(),
        String::new(),
    )];
    for (index, hand) in round.hands().iter().enumerate() {
        rows.push(row(
            name(round, index, lang),
            &hand.cards,
            round.is_natural(hand),
            remark(hand),
        ));
    }
    rows
}

fn total(round: &CasinoRound<'_>, cards: &[Card], is_natural: bool, lang: Lang) -> String {
    let score = round.score(cards);
    let total = score.total;
    if is_natural {
        lang.pick("= 21, natural", "21 点，黑杰克").to_owned()
    } else if round.house.is_bust(score) {
        text!("= {total}, bust", "{total} 点，爆牌").render(lang)
    } else if score.is_soft {
        text!("= soft {total}", "软 {total} 点").render(lang)
    } else {
        text!("= {total}", "{total} 点").render(lang)
    }
}
