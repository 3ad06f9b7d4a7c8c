//! One simulated round. Every draw and every decision is a table lookup.

use super::shoe::FreshShoe;
use crate::extras::odds::hands::{HandId, Hands};
use crate::extras::odds::kinds::{Kind, MOST_KINDS};
use crate::extras::odds::worth::Worths;
use crate::extras::odds::{Move, Odds};

/// Gains are counted in half bets.
const BET: i64 = 2;
const NATURAL_PAYS: i64 = 3;

/// A player who has memorised the best strategy.
pub(super) struct Player<'a> {
    pub(super) odds: &'a Odds,
    /// Indexed by hand, and then by up-card.
    moves: Vec<[Move; MOST_KINDS]>,
    strengths: Vec<u8>,
    dealer_strengths: Vec<u8>,
}

impl Player<'_> {
    pub(super) fn new(odds: &Odds) -> Player<'_> {
        let best = |worths: &[Worths; MOST_KINDS]| worths.each_ref().map(|worths| worths.best().0);
        Player {
            odds,
            moves: odds.worths.iter().map(best).collect(),
            // Any hand that is not bust beats a bust dealer, and a bust dealer still beats a bust
            // player.
            strengths: strengths(&odds.hands, 0),
            dealer_strengths: strengths(&odds.dealer.hands, 1),
        }
    }

    /// Plays one round from a full shoe, and returns the gain.
    pub(super) fn play_round(&self, shoe: &mut FreshShoe) -> i64 {
        let Odds {
            house,
            hands,
            dealer,
            ..
        } = self.odds;
        shoe.refill();
        let (first, second, up, hole) = (shoe.draw(), shoe.draw(), shoe.draw(), shoe.draw());
        let (mine, theirs) = (hands.of([first, second]), dealer.hands.of([up, hole]));
        match [hands[mine].score, dealer.hands[theirs].score].map(|score| house.is_natural(score)) {
            [true, true] => return 0,
            [true, false] => return NATURAL_PAYS,
            [false, true] => return -BET,
            [false, false] => {}
        }
        if self.moves[mine.index()][up] == Move::Split {
            let halves = [first, second].map(|kind| self.play_half(kind, up, shoe));
            let theirs = play_dealer(&dealer.hands, theirs, shoe);
            return halves
                .iter()
                .map(|&(half, stake)| stake * self.outcome(half, theirs))
                .sum();
        }
        let (mine, stake) = self.play_hand(mine, shoe, |id| self.moves[id.index()][up]);
        stake * self.outcome(mine, play_dealer(&dealer.hands, theirs, shoe))
    }

    /// Plays a hand to its end, and returns the final hand and its stake.
    fn play_hand(
        &self,
        mut id: HandId,
        shoe: &mut FreshShoe,
        choose: impl Fn(HandId) -> Move,
    ) -> (HandId, i64) {
        let hands = &self.odds.hands;
        loop {
            match choose(id) {
                Move::Hit => id = hands[id].next[shoe.draw()],
                Move::Double => return (hands[id].next[shoe.draw()], 2 * BET),
                Move::Stand | Move::Split => return (id, BET),
            }
        }
    }

    fn play_half(&self, kind: Kind, up: Kind, shoe: &mut FreshShoe) -> (HandId, i64) {
        let id = self.odds.hands.of([kind, shoe.draw()]);
        self.play_hand(id, shoe, |id| self.odds.move_after_split(kind, id, up))
    }

    /// Returns 1 for a win, 0 for a draw and -1 for a loss.
    fn outcome(&self, mine: HandId, theirs: HandId) -> i64 {
        self.strengths[mine.index()].cmp(&self.dealer_strengths[theirs.index()]) as i64
    }
}

/// Returns a number for each hand. The hand with the higher number wins.
fn strengths(hands: &Hands, of_a_bust: u8) -> Vec<u8> {
    let mut strengths = vec![of_a_bust; hands.len()];
    for id in hands.largest_first() {
        strengths[id.index()] = hands[id].score.total.halves() as u8;
    }
    strengths
}

fn play_dealer(hands: &Hands, mut id: HandId, shoe: &mut FreshShoe) -> HandId {
    while hands[id].may_draw {
        id = hands[id].next[shoe.draw()];
    }
    id
}
