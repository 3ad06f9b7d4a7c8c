//! Simulates many rounds of the best strategy, on several threads.
//!
//! Rounds are played in batches, each with its own seed, and gains are added up as integers. So the
//! result does not depend on which thread plays which batch, or in what order.

mod round;
mod shoe;

use std::iter::{self, Sum};
use std::ops::Add;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use lab_cards::Random;

use super::Odds;
use round::Player;
use shoe::FreshShoe;

const BATCH: u64 = 1000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Simulation {
    pub(crate) rounds: u64,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

/// The totals of some rounds. Gains are counted in half bets, because a natural pays one and a
/// half.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) rounds: u64,
    gains: i64,
    squares: i64,
}

impl Simulation {
    /// This limit makes a batch's number fit in 32 bits.
    pub(crate) const MOST_ROUNDS: u64 = 1_000_000_000_000;

    /// Returns the tally after 1,000, 2,000, 5,000, 10,000 rounds and so on, and finally after all
    /// rounds. `show_progress` is called now and then with the number of rounds started.
    pub(crate) fn run(&self, odds: &Odds, show_progress: impl Fn(u64)) -> Vec<Tally> {
        let (player, next_batch) = (Player::new(odds), AtomicU64::new(0));
        let shares: Vec<Vec<Tally>> = thread::scope(|scope| {
            let help = || self.play_batches(&player, &next_batch, |_| ());
            // If the system cannot start another thread, the other threads do its share.
            let start = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..self.threads).map_while(start).collect();
            let own = self.play_batches(&player, &next_batch, show_progress);
            let others = helpers
                .into_iter()
                .map(|helper| helper.join().expect("no round panics"));
            others.chain([own]).collect()
        });
        let so_far = |last: usize| {
            shares
                .iter()
                .flat_map(|share| &share[..=last])
                .copied()
                .sum()
        };
        (0..self.milestones().len()).map(so_far).collect()
    }

    /// Plays batches until none is left. Returns a tally for the rounds between each milestone and
    /// the one before.
    fn play_batches(
        &self,
        player: &Player<'_>,
        next_batch: &AtomicU64,
        show_progress: impl Fn(u64),
    ) -> Vec<Tally> {
        let milestones = self.milestones();
        let mut tallies = vec![Tally::default(); milestones.len()];
        loop {
            let batch = next_batch.fetch_add(1, Ordering::Relaxed);
            let first = batch * BATCH;
            let Some(stretch) = milestones.iter().position(|&milestone| first < milestone) else {
                return tallies;
            };
            show_progress(first);
            // With `seed + batch`, the next seed would repeat all but one of this seed's batches.
            let random = Random::new(self.seed.rotate_left(32) ^ batch);
            let mut shoe = FreshShoe::new(player.odds, random);
            let rounds = first..self.rounds.min(first + BATCH);
            let played = rounds.map(|_| Tally::of_round(player.play_round(&mut shoe)));
            tallies[stretch] = tallies[stretch] + played.sum();
        }
    }

    fn milestones(&self) -> Vec<u64> {
        let powers = iter::successors(Some(BATCH), |power| Some(power * 10));
        let round_numbers = powers.flat_map(|power| [power, 2 * power, 5 * power]);
        let on_the_way = round_numbers.take_while(|&rounds| rounds < self.rounds);
        on_the_way.chain([self.rounds]).collect()
    }
}

impl Tally {
    fn of_round(gain: i64) -> Tally {
        Tally {
            rounds: 1,
            gains: gain,
            squares: gain * gain,
        }
    }

    /// Returns the mean gain, as a fraction of the bet.
    pub(crate) fn mean(&self) -> f64 {
        self.gains as f64 / 2.0 / self.rounds as f64
    }

    /// Returns the standard error of the mean, or 0 after a single round.
    pub(crate) fn standard_error(&self) -> f64 {
        let rounds = self.rounds as f64;
        let variance = self.squares as f64 / 4.0 / rounds - self.mean().powi(2);
        (variance.max(0.0) / (rounds - 1.0).max(1.0)).sqrt()
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            rounds: self.rounds + other.rounds,
            gains: self.gains + other.gains,
            squares: self.squares + other.squares,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), Add::add)
    }
}
