//! A second solution, which uses the library's collections and can make each known mistake.

use std::collections::VecDeque;

use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;
use crate::game::{Card, MOST_PLAYS};

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut hands = problem.deal.clone().map(VecDeque::from);
    let mut table = Vec::new();
    let mut player = 0;
    // A game that returns to an earlier position never ends. Keeping the position at every power
    // of two is enough to notice that (Brent's method).
    let mut earlier = (hands.clone(), table.clone(), player);
    for plays in 1..=MOST_PLAYS {
        let has_captured = play(&mut hands[player], &mut table, variant);
        let is_tested = player == 1 || !variant.makes(TESTS_ONCE_A_ROUND);
        if is_tested {
            match [hands[0].is_empty(), hands[1].is_empty()] {
                // The winner then depends on which hand a program looks at first.
                [true, true] => return Behaviour::Varies,
                [false, true] => return won(1, plays, &hands[0], table, variant),
                [true, false] => return won(2, plays, &hands[1], table, variant),
                [false, false] => {}
            }
        }
        if !(has_captured && variant.makes(EXTRA_TURN)) {
            player = 1 - player;
        }
        if player == earlier.2 && table == earlier.1 && hands == earlier.0 {
            break;
        }
        if plays.is_power_of_two() {
            earlier = (hands.clone(), table.clone(), player);
        }
    }
    if variant.makes(NO_LIMIT) {
        return Behaviour::Fails;
    }
    // This mistake makes many games endless, and the widely copied program has no limit either.
    if variant.makes(LEAVES_EQUAL_CARD) {
        return Behaviour::Varies;
    }
    Behaviour::Prints("winner: none\n".to_owned())
}

/// Plays the front card, and returns whether it captured.
pub(super) fn play(hand: &mut VecDeque<Card>, table: &mut Vec<Card>, variant: Variant) -> bool {
    let card = hand.pop_front().expect("an empty hand has lost already");
    let may_capture = !(hand.is_empty() && variant.makes(LOSES_BEFORE_CAPTURE));
    let equal = table.iter().position(|&other| other == card);
    let Some(mut lowest) = equal.filter(|_| may_capture) else {
        table.push(card);
        return false;
    };
    if variant.makes(LEAVES_EQUAL_CARD) {
        lowest += 1;
    } else if variant.makes(TAKES_WHOLE_TABLE) {
        lowest = 0;
    }

    let mut captured = table.split_off(lowest);
    captured.push(card);
    if !variant.makes(CAPTURES_BOTTOM_UP) {
        captured.reverse();
    }
    if variant.makes(PLAYED_CARD_LAST) {
        captured.rotate_left(1);
    }
    hand.extend(captured);
    true
}

fn won(
    winner: usize,
    plays: usize,
    hand: &VecDeque<Card>,
    mut table: Vec<Card>,
    variant: Variant,
) -> Behaviour {
    if variant.makes(TABLE_FROM_TOP) {
        table.reverse();
    }
    let (hand, table) = (spaced(hand), spaced(&table));
    Behaviour::Prints(format!(
        "winner: {winner}\nplays: {plays}\nhand: {hand}\ntable: {table}\n"
    ))
}
