//! A second solution, which picks each bucket out of the row, and can make each known mistake.

use lab_cards::Card;
use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;
use crate::key::Key;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut keys = [Key::Rank, Key::Suit];
    if problem.leading == Key::Rank && !variant.makes(IGNORES_LEADING_KEY) {
        keys.reverse();
    }
    if variant.makes(LEADING_KEY_FIRST) {
        keys.reverse();
    }

    let mut cards = problem.cards.clone();
    let mut output = format!("initial: {}\n", spaced(&cards));
    for key in keys {
        if variant.makes(SECOND_PASS_RESTARTS) {
            cards = problem.cards.clone();
        } else if variant.makes(INSERTS_AT_HEAD) {
            cards.reverse();
        }
        let mut collected = Vec::new();
        for letter in buckets(key, variant).chars() {
            // No letter names both a suit and a rank.
            let belongs = |card: &&Card| card.to_string().contains(letter);
            let bucket: Vec<Card> = cards.iter().filter(belongs).copied().collect();
            if bucket.is_empty() && variant.makes(LINKS_EMPTY_BUCKET) {
                return Behaviour::Fails;
            }
            collected.extend(bucket);
        }
        cards = collected;
        output += &format!("by {key}: {}\n", spaced(&cards));
    }
    Behaviour::Prints(output)
}

/// The letter of each bucket, in the order in which the buckets are collected.
fn buckets(key: Key, variant: Variant) -> &'static str {
    match key {
        Key::Suit if variant.makes(SUITS_REVERSED) => "SHDC",
        Key::Suit => "CDHS",
        Key::Rank if variant.makes(RANKS_AS_CHARACTERS) => "23456789AJKQT",
        Key::Rank if variant.makes(ACE_IS_LOW) => "A23456789TJQK",
        Key::Rank => "23456789TJQKA",
    }
}
