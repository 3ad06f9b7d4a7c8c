//! Every composition that one side can hold, as a graph. Drawing a card follows an arc.

use std::collections::HashMap;
use std::ops::Index;

use super::kinds::{Counts, Kind, Kinds, MOST_KINDS};
use crate::Points;
use crate::extras::house::{House, Score};

/// The index of a hand in its graph. Two bytes keep the tables small enough for the CPU's cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct HandId(u16);

impl HandId {
    /// All bust hands share one vertex.
    pub(super) const BUST: HandId = HandId(0);
    pub(super) const EMPTY: HandId = HandId(1);

    fn at(index: usize) -> HandId {
        HandId(u16::try_from(index).expect("no rules allow that many compositions"))
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Composition {
    pub(super) counts: Counts,
    pub(super) score: Score,
    pub(super) may_draw: bool,
    /// The hand after a card of each kind. A card that cannot be drawn also leads to the bust hand.
    pub(super) next: [HandId; MOST_KINDS],
}

impl Composition {
    fn new(counts: Counts, score: Score, may_draw: bool) -> Composition {
        Composition {
            counts,
            score,
            may_draw,
            next: [HandId::BUST; MOST_KINDS],
        }
    }
}

/// The bust hand first, and then the others in order of their number of cards.
#[derive(Debug)]
pub(super) struct Hands(Vec<Composition>);

impl Hands {
    /// Builds the graph by breadth-first search from the empty hand, drawing whenever `may_draw`
    /// allows.
    pub(super) fn new(house: &House, kinds: &Kinds, may_draw: fn(&House, Score) -> bool) -> Hands {
        let bust = Score {
            total: Points::from_halves(u32::MAX),
            ..Score::EMPTY
        };
        let mut hands = vec![
            Composition::new(Counts::default(), bust, false),
            Composition::new(Counts::default(), Score::EMPTY, true),
        ];
        let mut ids = HashMap::new();
        let mut index = 0;
        while let Some(&hand) = hands.get(index) {
            let left = kinds.left(hand.counts);
            for kind in kinds
                .all()
                .filter(|&kind| hand.may_draw && left[kind] > 0.0)
            {
                let score = house.score_with(hand.score, kinds.rank(kind));
                if house.is_bust(score) {
                    continue;
                }
                let counts = hand.counts.with(kind);
                hands[index].next[kind] = *ids.entry(counts).or_insert_with(|| {
                    hands.push(Composition::new(counts, score, may_draw(house, score)));
                    HandId::at(hands.len() - 1)
                });
            }
            index += 1;
        }
        Hands(hands)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns every hand except the bust one. Each comes after all the hands that it can become.
    pub(super) fn largest_first(&self) -> impl Iterator<Item = HandId> + use<> {
        (HandId::EMPTY.index()..self.len()).rev().map(HandId::at)
    }

    /// Returns the hand that consists of these cards.
    pub(super) fn of(&self, cards: impl IntoIterator<Item = Kind>) -> HandId {
        let draw = |id: HandId, kind: Kind| self[id].next[kind];
        cards.into_iter().fold(HandId::EMPTY, draw)
    }
}

impl Index<HandId> for Hands {
    type Output = Composition;

    fn index(&self, id: HandId) -> &Composition {
        &self.0[id.index()]
    }
}
