//! The hands with the deepest trees.

use lab_cards::{Card, Rank, Suit};

use crate::Problem;

pub(super) fn all(size: usize) -> Vec<(&'static str, Problem)> {
    let ranks = Rank::ALL.into_iter().filter(|&rank| rank <= Rank::Ten);
    let rising: Vec<Card> = ranks
        .flat_map(|rank| Suit::ALL.map(|suit| Card::new(suit, rank)))
        .collect();
    let (low, high) = (&rising[..size], &rising[rising.len() - size..]);
    // Hands of every second card are evenly matched, so both are played almost to their end.
    let every_second = |first: usize| rising[first..].iter().copied().step_by(2).take(size);
    let (even, odd): (Vec<Card>, Vec<Card>) =
        (every_second(0).collect(), every_second(1).collect());

    let duel = |user, computer| Problem { user, computer };
    vec![
        ("user-wins", duel(high.to_vec(), falling(low))),
        ("user-loses", duel(falling(low), high.to_vec())),
        ("zigzags", duel(zigzag(&even), zigzag(&odd))),
    ]
}

fn falling(rising: &[Card]) -> Vec<Card> {
    rising.iter().rev().copied().collect()
}

/// The lowest card, the highest, the second lowest and so on: a chain that turns at every node.
fn zigzag(rising: &[Card]) -> Vec<Card> {
    let from_both_ends = rising.iter().zip(rising.iter().rev());
    let cards = from_both_ends.flat_map(|(&low, &high)| [low, high]);
    cards.take(rising.len()).collect()
}
