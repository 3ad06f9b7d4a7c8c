//! The deals with the longest hands and the most unequal ones. A deal that leads to a long game
//! can only be found by a search, so such deals are stored in tests/cases.

use crate::Problem;
use crate::game::HIGHEST_CARD;

pub(super) fn all(size: usize) -> Vec<(&'static str, Problem)> {
    // When all cards are equal, player 2 captures every time, and ends with all but one card.
    let equal = vec![HIGHEST_CARD; size];
    // Two other cards at the front give every capture to player 1 instead.
    let mut other_front = equal.clone();
    other_front[..size.min(2)].fill(1);
    let rising = (1..=HIGHEST_CARD).cycle().take(size).collect();

    let deal = |first, second| Problem {
        deal: [first, second],
    };
    vec![
        ("first-takes-all", deal(other_front, equal.clone())),
        ("second-takes-all", deal(equal.clone(), equal)),
        ("one-against-all", deal(vec![1], rising)),
    ]
}
