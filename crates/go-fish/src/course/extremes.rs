//! The deals with the longest stock and the most books. The deals with the longest hand or the
//! longest game can only be found by a search, so they are stored in tests/cases.

use lab_cards::{Card, Random, Rank, Suit};

use crate::Problem;
use crate::game::BOOK;

pub(super) fn all(random: &mut Random, size: usize) -> Vec<(&'static str, Problem)> {
    let ranks = Rank::ALL.into_iter().rev().take(size.div_ceil(BOOK));
    let by_rank: Vec<Card> = ranks
        .flat_map(|rank| Suit::ALL.map(|suit| Card::new(suit, rank)))
        .collect();
    let half = by_rank.len() / 2;

    let mut shuffled = by_rank.clone();
    random.shuffle(&mut shuffled);
    // Player 1 is dealt the first half of the ranks, and player 2 the second.
    let halves = (0..half).flat_map(|index| [by_rank[index], by_rank[half + index]]);

    let deal = |deck, hand_size| Problem { deck, hand_size };
    vec![
        ("longest-stock", deal(shuffled, 1)),
        ("books-dealt", deal(halves.collect(), half)),
        // Both players get two cards of every rank, so player 1 takes all the books in a row.
        ("all-books", deal(by_rank, half)),
    ]
}
