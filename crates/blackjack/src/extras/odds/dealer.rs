//! The results of the dealer's fixed strategy, when the player's cards have left the shoe.
//!
//! Nearly all the running time of `odds` is spent here: one pass over the dealer's hands for each
//! of the player's hands. One pass covers every up-card, because an up-card is a hand of one card.

use std::array;
use std::cmp::Ordering;

use itertools::izip;

use super::hands::{HandId, Hands};
use super::kinds::{ByKind, Counts, Kinds, MOST_KINDS};
use crate::Points;
use crate::extras::house::House;

/// How many of the player's hands share a pass. They need the same arithmetic, so the processor can
/// do them in parallel.
const LANES: usize = 8;

type Lanes = [f64; LANES];

#[derive(Debug)]
pub(super) struct Dealer {
    pub(super) hands: Hands,
    endings: Vec<Ending>,
    /// The hands on which the dealer draws, from the largest to the empty hand.
    draws: Vec<Draw>,
}

/// Everything that matters about a hand on which the dealer stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ending {
    Bust,
    Natural,
    Total(Points),
}

#[derive(Debug)]
struct Draw {
    held: ByKind,
    cards: f64,
    /// Where a card of each kind leads. This is a *place*: an index into the endings followed by
    /// the draws.
    next: [u16; MOST_KINDS],
}

impl Dealer {
    pub(super) fn new(house: &House, kinds: &Kinds) -> Dealer {
        let hands = Hands::new(house, kinds, House::dealer_draws);
        let mut places = vec![0; hands.len()];
        let mut endings = vec![Ending::Bust];
        for id in hands.largest_first().filter(|&id| !hands[id].may_draw) {
            let ending = match hands[id].score {
                score if house.is_natural(score) => Ending::Natural,
                score => Ending::Total(score.total),
            };
            let known = endings.iter().position(|&other| other == ending);
            places[id.index()] = known.unwrap_or(endings.len());
            endings.extend(known.is_none().then_some(ending));
        }
        let mut draws = Vec::new();
        for id in hands.largest_first().filter(|&id| hands[id].may_draw) {
            let hand = &hands[id];
            places[id.index()] = endings.len() + draws.len();
            draws.push(Draw {
                held: array::from_fn(|kind| f64::from(hand.counts[kind])),
                cards: f64::from(hand.score.cards),
                next: hand.next.map(|next: HandId| places[next.index()] as u16),
            });
        }
        Dealer {
            hands,
            endings,
            draws,
        }
    }

    /// For each of the player's hands, returns the worth of standing against each up-card. A hand
    /// is given as the cards that have left the shoe, and its total.
    pub(super) fn worths_of_standing(
        &self,
        kinds: &Kinds,
        hands: &[(Counts, Points)],
    ) -> Vec<ByKind> {
        let mut worths = Vec::new();
        for group in hands.chunks(LANES) {
            // If the last group is short, its hands are repeated to fill the lanes.
            let lanes: [_; LANES] = array::from_fn(|lane| group[lane % group.len()]);
            let worth = |ending: Ending| lanes.map(|(_, total)| ending.worth_against(total));
            let averages = self.averages(kinds, lanes.map(|(gone, _)| gone), worth);
            worths.extend(&averages[..group.len()]);
        }
        worths
    }

    /// Returns the probability of a bust for each up-card, when the rest of the shoe is full.
    pub(super) fn bust_chances(&self, kinds: &Kinds) -> ByKind {
        let is_bust = |ending| [f64::from(ending == Ending::Bust); LANES];
        self.averages(kinds, Default::default(), is_bust)[0]
    }

    /// For each lane and each up-card, returns the average `value` of the dealer's final hand.
    fn averages(
        &self,
        kinds: &Kinds,
        gone: [Counts; LANES],
        value: impl Fn(Ending) -> Lanes,
    ) -> [ByKind; LANES] {
        let shoes = gone.map(|gone| kinds.left(gone));
        let all_left: Lanes = shoes.map(|shoe| shoe.iter().sum());
        let left: Vec<Lanes> = kinds
            .all()
            .map(|kind| shoes.map(|shoe| shoe[kind]))
            .collect();

        let mut values = Vec::with_capacity(self.endings.len() + self.draws.len());
        values.extend(self.endings.iter().map(|&ending| value(ending)));
        for draw in &self.draws {
            // A hand that holds more cards of a kind than are left gets a meaningless value. This
            // is harmless, because every path to that hand has a step with probability 0.
            let mut sum = Lanes::default();
            for (left, held, next) in izip!(&left, draw.held, draw.next) {
                let next = &values[usize::from(next)];
                for lane in 0..LANES {
                    sum[lane] += (left[lane] - held) * next[lane];
                }
            }
            values.push(array::from_fn(|lane| {
                sum[lane] / (all_left[lane] - draw.cards)
            }));
        }
        let empty_hand = self.draws.last().expect("the dealer draws a first card");
        array::from_fn(|lane| {
            empty_hand
                .next
                .map(|place| values[usize::from(place)][lane])
        })
    }
}

impl Ending {
    fn worth_against(self, players: Points) -> f64 {
        match self {
            Ending::Bust => 2.0,
            Ending::Natural => 0.0,
            Ending::Total(total) => match players.cmp(&total) {
                Ordering::Greater => 2.0,
                Ordering::Equal => 1.0,
                Ordering::Less => 0.0,
            },
        }
    }
}
