//! The rules of dealing, with no input or output.

use crate::card::{PackCard, lowest_first};
use crate::list::SeqList;
use crate::sort::bubble_sort;

pub(crate) const PLAYERS: usize = 4;

/// The pack and the hands. Each card lies in just one of these lists.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// From the top. What is left of it after the deal is the kitty.
    pub(crate) pack: SeqList<PackCard>,
    /// Player 1's first.
    pub(crate) hands: [SeqList<PackCard>; PLAYERS],
}

impl Table {
    /// A table with `cards` as its pack, and empty hands.
    pub(crate) fn new(cards: &[PackCard]) -> Table {
        let mut pack = SeqList::with_capacity(cards.len());
        for &card in cards {
            pack.push(card);
        }
        let hands = std::array::from_fn(|_| SeqList::with_capacity(cards.len() / PLAYERS));
        Table { pack, hands }
    }

    /// Deals until only the kitty is left. The cards above it must make whole rounds.
    pub(crate) fn deal(&mut self, kitty_size: usize) {
        let rounds = (self.pack.len() - kitty_size) / PLAYERS;
        for _ in 0..rounds {
            self.deal_round();
        }
    }

    /// Gives each player in turn the top card, while there is one.
    pub(crate) fn deal_round(&mut self) {
        // starter: hole deal_round
        for hand in &mut self.hands {
            // Each deletion brings the next card to the top, so the index is always 0.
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

    /// The four hands, and then the kitty.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &[PackCard]> {
        self.hands.iter().chain([&self.pack]).map(SeqList::as_slice)
    }

    /// Every card on the table.
    pub(crate) fn cards(&self) -> Vec<PackCard> {
        self.lists().flatten().copied().collect()
    }
}
