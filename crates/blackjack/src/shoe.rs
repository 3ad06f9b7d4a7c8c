//! The shoe, from which the cards are drawn.

use std::collections::VecDeque;

use lab_cards::{Card, Random};

use crate::illegal::Illegal;

/// A queue of cards. It is never empty when a card is drawn.
#[derive(Debug, Clone)]
pub(crate) struct Shoe {
    cards: VecDeque<Card>,
    supply: Supply,
}

/// How the shoe is kept from running out.
#[derive(Debug, Clone)]
enum Supply {
    /// After the last card, it starts again from the first.
    Cycle,
    /// One deck, which is shuffled between rounds when few cards are left.
    Deck(Random),
    /// Each card is drawn from a full deck, so all ranks are always equally likely.
    Endless(Random),
}

impl Shoe {
    pub(crate) fn cycle(cards: Vec<Card>) -> Shoe {
        assert!(!cards.is_empty(), "a shoe needs at least one card");
        Shoe {
            cards: cards.into(),
            supply: Supply::Cycle,
        }
    }

    pub(crate) fn deck(mut random: Random) -> Shoe {
        Shoe {
            cards: random.shuffled_deck().into(),
            supply: Supply::Deck(random),
        }
    }

    pub(crate) fn endless(mut random: Random) -> Shoe {
        Shoe {
            cards: random.cards(1).into(),
            supply: Supply::Endless(random),
        }
    }

    // starter: omit
    /// Creates a shoe of several decks shuffled together, for one round.
    pub(crate) fn fresh(decks: usize, random: &mut Random) -> Shoe {
        let mut cards = Card::deck().repeat(decks);
        random.shuffle(&mut cards);
        Shoe {
            cards: cards.into(),
            supply: Supply::Deck(random.clone()),
        }
    }

    // starter: omit
    pub(crate) fn is_endless(&self) -> bool {
        matches!(self.supply, Supply::Endless(_))
    }

    /// Makes sure that `needed` cards can be drawn, and returns whether it had to shuffle. There
    /// must be no cards on the table.
    pub(crate) fn prepare(&mut self, needed: usize) -> bool {
        match &mut self.supply {
            Supply::Deck(random) if self.cards.len() < needed => {
                self.cards = random.shuffled_deck().into();
                true
            }
            _ => false,
        }
    }

    pub(crate) fn draw(&mut self) -> Card {
        let card = self.cards.pop_front().expect("the shoe was prepared");
        match &mut self.supply {
            Supply::Cycle => self.cards.push_back(card),
            Supply::Deck(_) => {}
            Supply::Endless(random) => self.cards.extend(random.cards(1)),
        }
        card
    }

    /// Returns the remaining cards, starting with the next one.
    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        self.cards.iter().copied()
    }

    /// Moves the next card to the bottom. The card is kept, so refusing never empties the shoe.
    pub(crate) fn refuse_next(&mut self) {
        let card = self.draw();
        if let Supply::Deck(_) = self.supply {
            self.cards.push_back(card);
        }
    }

    /// Makes `card` the next card, if the shoe has it.
    pub(crate) fn name_next(&mut self, card: Card) -> Result<(), Illegal> {
        if let Supply::Endless(_) = self.supply {
            self.cards[0] = card;
        } else {
            let index = self.cards().position(|other| other == card);
            self.cards.swap(0, index.ok_or(Illegal::NotInShoe(card))?);
        }
        Ok(())
    }
}
