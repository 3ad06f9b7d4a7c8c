//! A second solution, which looks letters up in strings, and can make each known mistake.

use lab_cards::Card;
use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;
use crate::problem::HANDS_PER_DECK;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut decks = Vec::new();
    for deck in problem.hands.chunks(HANDS_PER_DECK) {
        let mut lines = String::new();
        for mut hand in deck.iter().copied() {
            hand.sort_by_key(|&card| place(card, variant));
            if variant.makes(LOWEST_FIRST) {
                hand.reverse();
            }
            lines += &format!("{}\n", spaced(hand));
        }
        decks.push(lines);
    }
    if variant.makes(ONLY_FIRST_DECK) {
        decks.truncate(1);
    }
    if variant.makes(NO_BLANK_LINE) {
        return Behaviour::Prints(decks.concat());
    }
    Behaviour::Prints(decks.join("\n"))
}

/// Cards with a lower place come first.
fn place(card: Card, variant: Variant) -> [Option<usize>; 2] {
    let (mut ranks, mut suits) = ("AKQJT98765432", "SHDC");
    if variant.makes(RANKS_AS_CHARACTERS) {
        ranks = "TQKJA98765432";
    } else if variant.makes(ACE_IS_LOW) {
        ranks = "KQJT98765432A";
    } else if variant.makes(SUITS_REVERSED) {
        suits = "CDHS";
    } else if variant.makes(CLUBS_BEFORE_DIAMONDS) {
        suits = "SHCD";
    } else if variant.makes(IGNORES_SUITS) {
        suits = "";
    }
    let rank = ranks.find(&card.rank.to_string());
    let suit = suits.find(&card.suit.to_string());
    if variant.makes(SUIT_LEADS) {
        return [suit, rank];
    }
    [rank, suit]
}
