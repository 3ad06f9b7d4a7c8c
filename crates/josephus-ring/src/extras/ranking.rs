//! Counts people out in O(n log n) time, without walking around the ring.
//!
//! A person's *rank* is the number of remaining people with a lower number. The rank of the next
//! person to leave is simple arithmetic, and a [`WideTree`] finds who has that rank.
//!
//! The slowest step is then loading that person's password from memory, because the next round
//! cannot start without it. So the passwords are kept small, close together and in the cache, and
//! the load is started before the tree search has finished.

use std::hint::black_box;

use crate::extras::wide_tree::WideTree;

/// How many passwords a processor fetches from memory at once.
const CACHE_LINE: usize = 64 / size_of::<u32>();

/// How many cache lines are read for each person who leaves, to keep them in the cache.
const LINES_WARMED: usize = 8;

/// Like [`crate::leaving_order`], for numbers that fit in a `u32`.
pub(crate) fn leaving_order(first_count: usize, passwords: &[usize]) -> Vec<usize> {
    let mut ranking = Ranking::new(first_count, passwords);
    let mut numbers: Vec<u32> = (1..=passwords.len() as u32).collect();
    let mut order = Vec::with_capacity(numbers.len());
    // Whenever a quarter of the people have left, the others are moved together. All these moves
    // take O(n) in total.
    while !numbers.is_empty() {
        let leavers = 0..numbers.len().div_ceil(4);
        let seats: Vec<usize> = leavers.map_while(|_| ranking.count_out()).collect();
        order.extend(seats.iter().map(|&seat| numbers[seat] as usize));
        for (new_seat, seat) in ranking.seats.members().enumerate() {
            numbers[new_seat] = numbers[seat];
            ranking.passwords[new_seat] = ranking.passwords[seat];
        }
        numbers.truncate(ranking.seats.len());
        ranking.passwords.truncate(numbers.len());
        ranking.seats = WideTree::full(numbers.len());
    }
    order
}

pub(crate) struct Ranking {
    /// The occupied seats. At first, person k has seat k - 1.
    pub(crate) seats: WideTree,
    /// Indexed by seat.
    passwords: Vec<u32>,
    pub(crate) count: usize,
    /// The rank of the last person to leave. It now belongs to the person who says "one".
    pub(crate) rank: usize,
    /// The seat whose password was last read to keep it in the cache.
    warmed: usize,
}

impl Ranking {
    pub(crate) fn new(count: usize, passwords: &[usize]) -> Ranking {
        Ranking {
            seats: WideTree::full(passwords.len()),
            passwords: passwords.iter().map(|&password| password as u32).collect(),
            count,
            rank: 0,
            warmed: 0,
        }
    }

    /// Removes the next person to leave and returns their seat, or `None` if nobody is left.
    pub(crate) fn count_out(&mut self) -> Option<usize> {
        self.rank = (self.rank + self.count - 1).checked_rem(self.seats.len())?;
        let send_for_passwords = |guess: usize| {
            for seat in [guess.saturating_sub(CACHE_LINE / 2), guess + CACHE_LINE / 2] {
                // Without `black_box`, the compiler would remove this read, because its result is
                // unused.
                black_box(self.passwords.get(seat).copied());
            }
        };
        let seat = self.seats.remove_nth(self.rank, send_for_passwords);
        self.count = self.passwords[seat] as usize;
        self.keep_passwords_warm();
        Some(seat)
    }

    /// A cache evicts data that has not been read for a while, especially if other programs share
    /// it. So while we wait for one password, we read a few others, cycling through them all.
    fn keep_passwords_warm(&mut self) {
        for _ in 0..LINES_WARMED {
            self.warmed += CACHE_LINE;
            if self.warmed >= self.passwords.len() {
                self.warmed = 0;
            }
            black_box(self.passwords[self.warmed]);
        }
    }
}

#[cfg(test)]
mod tests {
    use lab_cards::Random;
    use proptest::prelude::*;

    use super::leaving_order;
    use crate::counting;
    use crate::problem::MAX_COUNT;

    #[test]
    fn it_agrees_with_the_list_where_the_tree_gains_a_level() {
        let mut random = Random::new(1);
        for people in [0, 1, 63, 64, 65, 1023, 1024, 1025, 16_384, 16_385] {
            // Small passwords keep the list method fast.
            let passwords: Vec<_> = (0..people).map(|_| random.number(1..=150)).collect();
            let expected = counting::leaving_order(7, &passwords);
            assert_eq!(leaving_order(7, &passwords), expected, "{people} people");
        }
    }

    proptest! {
        #![proptest_config(lab_kit::testing::seeded())]

        #[test]
        fn it_agrees_with_the_list(
            first_count in 1..=MAX_COUNT,
            passwords in prop::collection::vec(prop_oneof![1..=3_usize, 1..=MAX_COUNT], 1..300),
        ) {
            let expected = counting::leaving_order(first_count, &passwords);
            prop_assert_eq!(leaving_order(first_count, &passwords), expected);
        }
    }
}
