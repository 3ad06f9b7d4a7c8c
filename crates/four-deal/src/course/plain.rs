//! A second solution, which works on the cards' names and can make each known mistake.

use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let order = names_in_order(variant);
    let mut lists = deal(problem, variant);
    let mut output = String::new();
    for (index, list) in lists.iter_mut().enumerate() {
        if index < 4 || !variant.makes(KITTY_UNSORTED) {
            sort(list, &order, variant);
        }
        output += &match index {
            4 => format!("kitty: {}\n", spaced(&*list)),
            _ => format!("player {}: {}\n", index + 1, spaced(&*list)),
        };
    }

    let counted = if variant.makes(CHECK_SKIPS_KITTY) {
        lists[..4].concat()
    } else {
        lists.concat()
    };
    let expected = if variant.makes(ALWAYS_EXPECTS_JOKERS) {
        &order
    } else {
        &order[..problem.cards.len()]
    };
    match last_line(&counted, expected, variant) {
        Some(line) => Behaviour::Prints(output + &line),
        None => Behaviour::Varies,
    }
}

fn names_in_order(variant: Variant) -> Vec<String> {
    let ranks = if variant.makes(TWO_IS_LOWEST) {
        "23456789TJQKA"
    } else {
        "3456789TJQKA2"
    };
    let suits = if variant.makes(USUAL_SUIT_ORDER) {
        "CDHS"
    } else if variant.makes(CLUBS_BEFORE_HEARTS) {
        "DCHS"
    } else {
        "DHCS"
    };
    let mut names = Vec::new();
    for rank in ranks.chars() {
        names.extend(suits.chars().map(|suit| format!("{suit}{rank}")));
    }
    names.extend(["BJ", "RJ"].map(String::from));
    names
}

/// The four hands, and then the kitty.
fn deal(problem: &Problem, variant: Variant) -> [Vec<String>; 5] {
    let mut cards: Vec<String> = problem.cards.iter().map(ToString::to_string).collect();
    if variant.makes(KITTY_FROM_TOP) {
        cards.rotate_left(problem.kitty_size);
    }
    let dealt = cards.len() - problem.kitty_size;
    let mut lists: [Vec<String>; 5] = Default::default();
    for (index, card) in cards.into_iter().enumerate() {
        let list = if index >= dealt {
            4
        } else if variant.makes(DEALS_IN_BLOCKS) {
            index / (dealt / 4)
        } else {
            index % 4
        };
        lists[list].push(card);
    }
    lists
}

fn sort(cards: &mut [String], order: &[String], variant: Variant) {
    let place = |card: &String| order.iter().position(|name| name == card);
    let passes_saved = if variant.makes(ONE_PASS_SHORT) { 2 } else { 1 };
    for pass in 0..cards.len().saturating_sub(passes_saved) {
        for right in 1..cards.len() - pass {
            if place(&cards[right - 1]) > place(&cards[right]) {
                cards.swap(right - 1, right);
            }
        }
    }
}

/// Returns `None` if only one list is empty. That never happens in a correct answer, so the
/// assignment does not say how to print it.
fn last_line(cards: &[String], expected: &[String], variant: Variant) -> Option<String> {
    let (mut missing, mut repeated) = (Vec::new(), Vec::new());
    for name in expected {
        match cards.iter().filter(|&card| card == name).count() {
            0 => missing.push(name),
            1 => {}
            3.. if variant.makes(OVERLOOKS_THREE_COPIES) => {}
            copies if variant.makes(LISTS_EVERY_COPY) => repeated.extend(vec![name; copies - 1]),
            _ => repeated.push(name),
        }
    }
    match (missing.is_empty(), repeated.is_empty()) {
        (true, true) => Some("legal\n".to_owned()),
        (false, false) => {
            let (missing, repeated) = (spaced(&missing), spaced(&repeated));
            Some(format!("illegal: missing {missing}, repeated {repeated}\n"))
        }
        _ => None,
    }
}
