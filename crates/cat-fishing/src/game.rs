//! The rules, with no input or output.

use crate::{Queue, Stack};

/// Only a card's rank matters.
pub(crate) type Card = usize;

pub(crate) const HIGHEST_CARD: Card = 13;

/// A game that nobody has lost after this many plays has no winner.
pub(crate) const MOST_PLAYS: usize = 100_000;

/// Players 1 and 2 have the indices 0 and 1.
#[derive(Debug, Clone)]
pub(crate) struct Game {
    pub(crate) hands: [Queue<Card>; 2],
    pub(crate) table: Stack<Card>,
    /// How many cards have been played.
    pub(crate) plays: usize,
}

impl Game {
    /// Deals two hands, each from its front. Neither may be empty.
    pub(crate) fn new(deal: &[Vec<Card>; 2]) -> Game {
        // A hand grows as it captures, and may come to hold nearly all the cards.
        let all_cards = deal[0].len() + deal[1].len();
        let hands = deal.each_ref().map(|cards| {
            let mut hand = Queue::with_capacity(all_cards);
            cards.iter().for_each(|&card| hand.push_back(card));
            hand
        });
        Game {
            hands,
            // A second card of a rank captures the first, so the table never holds both.
            table: Stack::with_capacity(HIGHEST_CARD),
            plays: 0,
        }
    }

    /// The player whose turn it is. A capture earns no extra turn.
    pub(crate) fn mover(&self) -> usize {
        self.plays % 2
    }

    /// The player whose opponent has run out of cards, if one has.
    pub(crate) fn winner(&self) -> Option<usize> {
        (0..2).find(|player| self.hands[1 - player].is_empty())
    }

    /// Plays until someone has won, or `most_plays` have been made in all.
    pub(crate) fn play_out(&mut self, most_plays: usize) {
        while self.winner().is_none() && self.plays < most_plays {
            self.play();
        }
    }

    /// Plays the mover's front card, counts the play, and gives that card.
    /// The game must not be over.
    pub(crate) fn play(&mut self) -> Card {
        // starter: hole play
        let player = self.mover();
        let card = self.hands[player].pop_front().expect("the game is on");
        if self.table.contains(&card) {
            self.capture(player, card);
        } else {
            self.table.push(card);
        }
        self.plays += 1;
        card
    }

    /// Gives `player` the `card` just played, and then the table's cards from the top down to
    /// and including its equal, which must be there.
    pub(crate) fn capture(&mut self, player: usize, card: Card) {
        // starter: hole capture
        let hand = &mut self.hands[player];
        hand.push_back(card);
        while let Some(top) = self.table.pop() {
            // The equal card is taken too, so the test comes after the move.
            hand.push_back(top);
            if top == card {
                break;
            }
        }
    }
}

// starter: omit
#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;
    use std::time::Duration;

    use super::{Game, MOST_PLAYS};

    #[test]
    fn a_loss_on_the_last_play_allowed_still_counts() {
        // The published deal takes 49 plays.
        let deal = [vec![2, 4, 1, 2, 5, 6], vec![3, 1, 3, 5, 6, 4]];
        for (most_plays, winner) in [(48, None), (49, Some(1)), (50, Some(1))] {
            let mut game = Game::new(&deal);
            game.play_out(most_plays);
            assert_eq!((game.winner(), game.plays), (winner, most_plays.min(49)));
        }
    }

    #[test]
    fn an_endless_deal_gets_exactly_100_000_plays() {
        // On a thread of its own, so that a broken limit fails the test and does not hang it.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut game = Game::new(&[vec![1, 1, 1], vec![2, 2, 1]]);
            game.play_out(MOST_PLAYS);
            sender.send(game)
        });
        let game = receiver.recv_timeout(Duration::from_secs(10)).unwrap();
        assert_eq!((game.winner(), game.plays), (None, 100_000));
    }
}
