//! Random numbers that can be reproduced from a seed.

use std::ops::RangeInclusive;
use std::time::UNIX_EPOCH;

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng, TryRng};

use crate::Card;

/// A source of random choices. The same seed makes the same choices on every platform.
#[derive(Debug, Clone)]
pub struct Random {
    // We name a specific generator, because `StdRng` may change in any release of `rand`.
    generator: Xoshiro256PlusPlus,
}

impl Random {
    /// Creates a generator from `seed`.
    pub fn new(seed: u64) -> Random {
        Random {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Returns a new seed from the operating system. It is short enough to type in again.
    ///
    /// It is meant for a game or a sample, whose seed is shown. It cannot keep anything secret,
    /// because a computer can try all of its million values.
    pub fn fresh_seed() -> u64 {
        // On a system without random numbers, the clock still gives a different game each time.
        let from_clock = |_| {
            UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .subsec_micros()
                .into()
        };
        SysRng.try_next_u64().unwrap_or_else(from_clock) % 1_000_000
    }

    /// Returns a number from `range`. All of them are equally likely.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.generator.random_range(range)
    }

    /// Fills `numbers` with random bits. This is much faster than calling [`Random::number`].
    pub fn fill(&mut self, numbers: &mut [u32]) {
        self.generator.fill(numbers);
    }

    /// Returns one of `items`. All of them are equally likely.
    ///
    /// # Panics
    ///
    /// If there are no items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *items
            .choose(&mut self.generator)
            .expect("there is something to pick")
    }

    /// Puts `items` in a random order. All orders are equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.generator);
    }

    /// All 52 cards in a random order.
    pub fn shuffled_deck(&mut self) -> Vec<Card> {
        let mut deck = Card::deck();
        self.shuffle(&mut deck);
        deck
    }

    /// Returns `count` cards. Each is drawn from a full deck, so a card may appear more than once.
    pub fn cards(&mut self, count: usize) -> Vec<Card> {
        let deck = Card::deck();
        (0..count).map(|_| self.pick(&deck)).collect()
    }
}
