//! The shoe, reduced to what the odds depend on: the number of cards of each value.

use std::array;
use std::ops::{Index, Range};

use itertools::Itertools;
use lab_cards::{Rank, Suit};

use crate::extras::house::House;

pub(super) const MOST_KINDS: usize = Rank::ALL.len();

const RANK_NAMES: [&str; MOST_KINDS] = [
    "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A",
];

/// Ranks with the same points are one kind. Kinds are numbered from 0, in the order of the ranks.
pub(super) type Kind = usize;

/// A number for each kind.
pub(super) type ByKind = [f64; MOST_KINDS];

/// The composition of some cards: how many there are of each kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts([u8; MOST_KINDS]);

impl Counts {
    /// Returns these counts with one more card.
    pub(super) fn with(mut self, kind: Kind) -> Counts {
        self.0[kind] += 1;
        self
    }
}

impl Index<Kind> for Counts {
    type Output = u8;

    fn index(&self, kind: Kind) -> &u8 {
        &self.0[kind]
    }
}

#[derive(Debug)]
pub(super) struct Kinds {
    /// The first rank of each kind.
    ranks: Vec<Rank>,
    of_rank: [Kind; MOST_KINDS],
    /// The number of cards of each kind in a full shoe.
    copies: ByKind,
}

impl Kinds {
    pub(super) fn new(house: &House) -> Kinds {
        let ranks = Rank::ALL.into_iter();
        let ranks = ranks
            .unique_by(|&rank| house.points(rank).halves())
            .collect_vec();
        let of_rank = Rank::ALL.map(|rank| {
            let counts_the_same = |&first: &Rank| house.points(first) == house.points(rank);
            ranks
                .iter()
                .position(counts_the_same)
                .expect("every value has a kind")
        });
        let mut copies = ByKind::default();
        for kind in of_rank {
            copies[kind] += (Suit::ALL.len() * house.decks) as f64;
        }
        Kinds {
            ranks,
            of_rank,
            copies,
        }
    }

    pub(super) fn all(&self) -> Range<Kind> {
        0..self.ranks.len()
    }

    pub(super) fn of(&self, rank: Rank) -> Kind {
        self.of_rank[rank.index()]
    }

    pub(super) fn rank(&self, kind: Kind) -> Rank {
        self.ranks[kind]
    }

    /// Returns the names of the ranks of this kind. Face cards that count 10 are listed as the ten.
    pub(super) fn names(&self, kind: Kind) -> Vec<&'static str> {
        let ranks = Rank::ALL.into_iter().filter(|&rank| self.of(rank) == kind);
        let named = ranks.take_while_inclusive(|&rank| rank != Rank::Ten);
        named.map(|rank| RANK_NAMES[rank.index()]).collect()
    }

    /// Returns how many cards of each kind are left after the cards in `gone` have been drawn.
    pub(super) fn left(&self, gone: Counts) -> ByKind {
        array::from_fn(|kind| (self.copies[kind] - f64::from(gone[kind])).max(0.0))
    }

    /// For each kind, returns the probability that the next card is of that kind.
    pub(super) fn chances_of_next(&self, gone: Counts) -> ByKind {
        let left = self.left(gone);
        let all: f64 = left.iter().sum();
        left.map(|cards| cards / all)
    }

    /// Returns the probability that a full shoe starts with these kinds, in this order.
    pub(super) fn chance_of_dealing(&self, kinds: &[Kind]) -> f64 {
        let (mut chance, mut gone) = (1.0, Counts::default());
        for &kind in kinds {
            chance *= self.chances_of_next(gone)[kind];
            gone = gone.with(kind);
        }
        chance
    }
}
