//! What the dealer's fixed way of playing comes to, from a shoe that lacks the player's cards.
//!
//! Nearly all the time of the odds goes here: a pass over the dealer's hands for each of the
//! player's. One pass answers for every up-card, since those are the hands of one card.

use std::array;
use std::cmp::Ordering;

use itertools::izip;

use super::hands::{HandId, Hands};
use super::kinds::{ByKind, Counts, Kinds, MOST_KINDS};
use crate::Points;
use crate::extras::house::House;

/// How many of the player's hands share a pass. Their arithmetic is alike, so the processor does
/// it side by side.
const LANES: usize = 8;

type Lanes = [f64; LANES];

#[derive(Debug)]
pub(super) struct Dealer {
    pub(super) hands: Hands,
    endings: Vec<Ending>,
    /// The hands on which the dealer draws, the largest first and so the empty one last.
    draws: Vec<Draw>,
}

/// All that matters about a hand on which the dealer stops.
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
    /// Where each kind leads: a *place* in the list of the endings followed by the draws.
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

    /// For each of the player's hands, given as the cards that are gone and the total that is
    /// stood on, the worth of standing against each up-card.
    pub(super) fn worths_of_standing(
        &self,
        kinds: &Kinds,
        hands: &[(Counts, Points)],
    ) -> Vec<ByKind> {
        let mut worths = Vec::new();
        for group in hands.chunks(LANES) {
            // A short last group fills its lanes with repeats.
            let lanes: [_; LANES] = array::from_fn(|lane| group[lane % group.len()]);
            let worth = |ending: Ending| lanes.map(|(_, total)| ending.worth_against(total));
            let averages = self.averages(kinds, lanes.map(|(gone, _)| gone), worth);
            worths.extend(&averages[..group.len()]);
        }
        worths
    }

    /// The chance of a bust from each up-card, in a shoe that is otherwise full.
    pub(super) fn bust_chances(&self, kinds: &Kinds) -> ByKind {
        let is_bust = |ending| [f64::from(ending == Ending::Bust); LANES];
        self.averages(kinds, Default::default(), is_bust)[0]
    }

    /// For each lane and each up-card, the average `value` of the ways in which the dealer ends.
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
            // A hand that holds more of a kind than is left gets a meaningless value. It does no
            // harm, since every way to that hand has a step whose chance is 0.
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
