//! The rules. This module does no input or output.

use crate::{Queue, Stack};

/// A card. Only its rank matters.
pub(crate) type Card = usize;

pub(crate) const HIGHEST_CARD: Card = 13;

/// If nobody has lost after this many plays, the game has no winner.
pub(crate) const MOST_PLAYS: usize = 100_000;

/// A game in progress. Players 1 and 2 have the indices 0 and 1.
#[derive(Debug, Clone)]
pub(crate) struct Game {
    pub(crate) hands: [Queue<Card>; 2],
    pub(crate) table: Stack<Card>,
    /// How many cards have been played.
    pub(crate) plays: usize,
}

impl Game {
    /// Starts a game with two hands, each listed from its front. Neither may be empty.
    pub(crate) fn new(deal: &[Vec<Card>; 2]) -> Game {
        // A hand grows when it captures, so it may end up with nearly all the cards.
        let all_cards = deal[0].len() + deal[1].len();
        let hands = deal.each_ref().map(|cards| {
            let mut hand = Queue::with_capacity(all_cards);
            cards.iter().for_each(|&card| hand.push_back(card));
            hand
        });
        Game {
            hands,
            // A second card of a rank captures the first, so the table has at most one of each
            // rank.
            table: Stack::with_capacity(HIGHEST_CARD),
            plays: 0,
        }
    }

    /// Returns the player whose turn it is. A capture does not give an extra turn.
    pub(crate) fn mover(&self) -> usize {
        self.plays % 2
    }

    /// Returns the winner, if the other player has run out of cards.
    pub(crate) fn winner(&self) -> Option<usize> {
        (0..2).find(|player| self.hands[1 - player].is_empty())
    }

    /// Plays until someone has won, or until the game has had `most_plays` plays.
    pub(crate) fn play_out(&mut self, most_plays: usize) {
        while self.winner().is_none() && self.plays < most_plays {
            self.play();
        }
    }

    /// Plays the current player's front card, which either captures or stays on the table. Adds 1
    /// to `self.plays`, and returns that card. The game must not be over.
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

    /// Adds the `card` just played to the hand of `player`. Then moves the table's cards there too,
    /// from the top down to and including the card of the same rank, which must be on the table.
    pub(crate) fn capture(&mut self, player: usize, card: Card) {
        // starter: hole capture
        let hand = &mut self.hands[player];
        hand.push_back(card);
        while let Some(top) = self.table.pop() {
            // The matching card is taken too, so the test comes after the move.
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
        // Run it on its own thread, so that a broken limit fails the test instead of hanging it.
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
