//! Steps towards the simplest problem: a whole, sorted pack of 52 with no kitty.

use lab_kit::course::lower;

use crate::Problem;
use crate::card::{PackCard, WITHOUT_JOKERS, lowest_first};
use crate::check::check;
use crate::table::PLAYERS;

/// Shrinking always ends, because each step reduces one of these numbers and does not increase an
/// earlier one: the missing cards, the pack size, the kitty size, and the cards out of place.
pub(super) fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
    let with_cards = |cards| Problem {
        kitty_size: problem.kitty_size,
        cards,
    };
    (more_whole(&problem.cards).map(with_cards))
        .chain(without_jokers(problem))
        .chain(with_smaller_kitty(problem))
        .chain(more_sorted(&problem.cards).map(with_cards))
}

/// The packs in which missing cards replace extra copies: first many at once, then one at a time.
fn more_whole(cards: &[PackCard]) -> impl Iterator<Item = Vec<PackCard>> {
    let spares = (0..cards.len()).filter(|&index| cards[..index].contains(&cards[index]));
    let repairs: Vec<_> = spares.zip(check(cards, cards.len()).missing).collect();
    let all = repairs.len();
    let many = lower(all, 0).map(move |left| left..all);
    let single = (0..all).map(|index| index..index + 1);
    many.chain(single).map(move |chosen| {
        let mut repaired = cards.to_vec();
        for &(index, card) in &repairs[chosen] {
            repaired[index] = card;
        }
        repaired
    })
}

/// The pack of 52 that is left after removing the jokers, if this pack has exactly two.
fn without_jokers(problem: &Problem) -> Option<Problem> {
    let mut cards = problem.cards.clone();
    cards.retain(|card| !card.is_joker());
    let taken_out = problem.cards.len() - cards.len();
    (taken_out > 0 && cards.len() == WITHOUT_JOKERS).then(|| Problem {
        kitty_size: problem.kitty_size - taken_out,
        cards,
    })
}

fn with_smaller_kitty(problem: &Problem) -> Option<Problem> {
    Some(Problem {
        kitty_size: problem.kitty_size.checked_sub(PLAYERS)?,
        cards: problem.cards.clone(),
    })
}

/// The sorted pack, and then the packs in which a swap has put one more card in its place.
fn more_sorted(cards: &[PackCard]) -> impl Iterator<Item = Vec<PackCard>> {
    let mut sorted = cards.to_vec();
    sorted.sort_by(lowest_first);
    let all_at_once = (sorted != cards).then(|| sorted.clone());
    let one_by_one = (0..cards.len()).filter_map(move |to| {
        let is_misplaced = |index: &usize| cards[*index] != sorted[*index];
        let mut misplaced = (0..cards.len()).filter(is_misplaced);
        let from = misplaced.find(|&from| is_misplaced(&to) && cards[from] == sorted[to])?;
        let mut swapped = cards.to_vec();
        swapped.swap(from, to);
        Some(swapped)
    });
    all_at_once.into_iter().chain(one_by_one)
}
