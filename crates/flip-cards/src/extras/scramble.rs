//! Scrambles the order of the cards, slightly or thoroughly.

use std::ops::RangeInclusive;

use lab_cards::Random;

use crate::SeqList;

/// The strengths with which a player can fine-tune a level.
pub(crate) const STRENGTHS: RangeInclusive<usize> = 1..=10;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    /// Returns the number of moves in a scramble. A level always makes more than the level below
    /// it.
    pub(crate) fn moves(self, strength: usize) -> usize {
        match self {
            Level::Easy => strength,
            Level::Medium => 20 + 2 * strength,
            Level::Hard => 60 + 10 * strength,
        }
    }
}

/// Removes a card from `numbers` and inserts it elsewhere, `moves` times. There must be at least
/// two cards.
pub(crate) fn scramble(numbers: &[u32], moves: usize, random: &mut Random) -> Vec<u32> {
    let count = numbers.len();
    let mut list = SeqList::with_capacity(count);
    numbers.iter().for_each(|&number| list.push(number));
    for _ in 0..moves {
        let from = random.number(0..=count - 1);
        let to = (from + random.number(1..=count - 1)) % count;
        let card = list.remove(from).expect("the index is inside the list");
        list.insert(to, card);
    }
    list.as_slice().to_vec()
}

/// Counts the inversions: the pairs of cards in which the higher number comes first. Sorted cards
/// have none. After a perfect shuffle, half of all pairs are inversions on average.
pub(crate) fn inversions(numbers: &[u32]) -> usize {
    let higher_before = |(index, number)| numbers[..index].iter().filter(|&n| n > number).count();
    numbers.iter().enumerate().map(higher_before).sum()
}
