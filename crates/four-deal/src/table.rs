//! The rules of dealing. This module does no input or output.

use crate::card::{PackCard, lowest_first};
use crate::list::SeqList;
use crate::sort::bubble_sort;

pub(crate) const PLAYERS: usize = 4;

/// The pack and the hands. Each card is in exactly one of these lists.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// The cards from the top. The cards that remain after the deal are the kitty.
    pub(crate) pack: SeqList<PackCard>,
    /// The hands, starting with player 1's.
    pub(crate) hands: [SeqList<PackCard>; PLAYERS],
}

impl Table {
    /// Creates a table with `cards` as its pack, and empty hands.
    pub(crate) fn new(cards: &[PackCard]) -> Table {
        let mut pack = SeqList::with_capacity(cards.len());
        for &card in cards {
            pack.push(card);
        }
        let hands = std::array::from_fn(|_| SeqList::with_capacity(cards.len() / PLAYERS));
        Table { pack, hands }
    }

    /// Deals until only the kitty is left. The number of cards to deal must be a multiple of 4.
    pub(crate) fn deal(&mut self, kitty_size: usize) {
        let rounds = (self.pack.len() - kitty_size) / PLAYERS;
        for _ in 0..rounds {
            self.deal_round();
        }
    }

    /// Deals the top card to each player in turn, starting with player 1. It deals nothing once the
    /// pack is empty.
    pub(crate) fn deal_round(&mut self) {
        // starter: hole deal_round
        for hand in &mut self.hands {
            // Each deletion moves the next card to the top, so the index is always 0.
            if let Some(card) = self.pack.remove(0) {
                hand.push(card);
            }
        }
    }

    /// Sorts each hand, and the kitty.
    pub(crate) fn sort(&mut self) {
        for list in self.hands.iter_mut().chain([&mut self.pack]) {
            bubble_sort(list.as_mut_slice(), lowest_first);
        }
    }

    /// Returns the four hands, and then the kitty.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &[PackCard]> {
        self.hands.iter().chain([&self.pack]).map(SeqList::as_slice)
    }

    /// Returns every card on the table.
    pub(crate) fn cards(&self) -> Vec<PackCard> {
        self.lists().flatten().copied().collect()
    }
}
