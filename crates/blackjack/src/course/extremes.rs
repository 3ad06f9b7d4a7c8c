//! The games with the most rounds, the longest hands and the most money.

use lab_cards::{Card, Random, Rank, Suit};
use lab_kit::course::Scale;

use crate::{Plan, Problem, Rules};

/// In such a round both sides take five cards, and neither is bust.
const CARDS_IN_A_FULL_ROUND: usize = 10;

/// These take the money far beyond 32 bits. More would only make the case slower.
const ROUNDS_TO_GET_RICH: usize = 2000;

pub(super) fn all(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
    vec![
        ("most-rounds", most_rounds(random, bounds)),
        ("most-money", most_money(bounds)),
    ]
}

/// The stakes are so low that the money lasts to the last round.
fn most_rounds(random: &mut Random, Scale { size, value }: Scale) -> Problem {
    let highest = (value / (4 * size)).clamp(1, 100);
    let plan = |_| Plan {
        bet: random.number(1..=highest) as u64,
        hits: random.number(0..=3),
        raise: random.number(0..=highest) as u64,
    };
    Problem {
        rules: Rules::HALF,
        money: value as u64,
        plans: (0..size).map(plan).collect(),
        shoe: random.cards(size),
    }
}

/// Bets and raises are at or near the highest, each round has three raises, and most are won.
fn most_money(Scale { size, value }: Scale) -> Problem {
    let full_round = |number: usize| {
        let (player, dealer) = match number % 10 {
            8 => (Rank::Two, Rank::Three),
            9 => (Rank::Three, Rank::Three),
            _ => (Rank::Four, Rank::Three),
        };
        let ranks = [
            [player; 2].as_slice(),
            &[dealer; 2],
            &[player; 3],
            &[dealer; 3],
        ]
        .concat();
        ranks.into_iter().map(|rank| Card::new(Suit::Spades, rank))
    };
    let full_rounds = size.div_ceil(CARDS_IN_A_FULL_ROUND);
    // The sums are not all round numbers, or a `float` could hold them exactly.
    let plan = |number: usize| Plan {
        bet: value.saturating_sub(number % 3).max(1) as u64,
        hits: 3,
        raise: value.saturating_sub(number % 7) as u64,
    };
    Problem {
        rules: Rules::FACE,
        money: value as u64,
        shoe: (0..full_rounds).flat_map(full_round).take(size).collect(),
        plans: (0..size.min(ROUNDS_TO_GET_RICH)).map(plan).collect(),
    }
}
