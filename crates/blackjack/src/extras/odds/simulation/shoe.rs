//! A shoe that behaves as if it were refilled and shuffled before every round, at almost no cost.

use lab_cards::{Random, Rank, Suit};

use crate::extras::odds::Odds;
use crate::extras::odds::kinds::Kind;

const RANKS: usize = Rank::ALL.len();

/// Generating many random numbers at once is faster than generating them one by one during a game.
const PICKS_AT_ONCE: usize = 256;

/// The shoe is never really shuffled. It picks a random card, and picks again if that card has
/// already been drawn.
///
/// A pick is a random `u32`. When it is divided by 13, the remainder is a rank and the quotient is
/// a *ticket* of that rank. Every card owns the same number of tickets.
// The shoe changes constantly, so it must not share a cache line with data that other threads read.
#[repr(align(128))]
pub(super) struct FreshShoe {
    kinds: [Kind; RANKS],
    tickets_of_a_card: u32,
    tickets_of_a_rank: u32,
    /// For each rank, how many tickets are still valid. The cards of a rank are interchangeable, so
    /// a draw always removes the last card's tickets.
    tickets_left: [u32; RANKS],
    picks: [u32; PICKS_AT_ONCE],
    picks_used: usize,
    random: Random,
}

impl FreshShoe {
    pub(super) fn new(odds: &Odds, random: Random) -> FreshShoe {
        let copies = (odds.house.decks * Suit::ALL.len()) as u32;
        let tickets_of_a_card = u32::MAX / RANKS as u32 / copies;
        let tickets_of_a_rank = copies * tickets_of_a_card;
        FreshShoe {
            kinds: Rank::ALL.map(|rank| odds.kinds.of(rank)),
            tickets_of_a_card,
            tickets_of_a_rank,
            tickets_left: [tickets_of_a_rank; RANKS],
            picks: [0; PICKS_AT_ONCE],
            picks_used: PICKS_AT_ONCE,
            random,
        }
    }

    pub(super) fn refill(&mut self) {
        self.tickets_left = [self.tickets_of_a_rank; RANKS];
    }

    #[inline]
    pub(super) fn draw(&mut self) -> Kind {
        loop {
            let Some(&pick) = self.picks.get(self.picks_used) else {
                self.pick_ahead();
                continue;
            };
            self.picks_used += 1;
            let (ticket, rank) = (pick / RANKS as u32, (pick % RANKS as u32) as usize);
            if ticket < self.tickets_left[rank] {
                self.tickets_left[rank] -= self.tickets_of_a_card;
                return self.kinds[rank];
            }
        }
    }

    #[cold]
    fn pick_ahead(&mut self) {
        self.random.fill(&mut self.picks);
        self.picks_used = 0;
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::Rules;
    use crate::extras::house::House;

    #[test]
    fn it_gives_each_card_once_until_it_is_refilled() {
        let odds = Odds::new(House::classic(Rules::FACE));
        let mut shoe = FreshShoe::new(&odds, Random::new(1));
        for _ in 0..3 {
            let counts = (0..52).map(|_| shoe.draw()).counts();
            assert_eq!(counts.into_values().collect_vec(), [4; RANKS]);
            shoe.refill();
        }
    }
}
