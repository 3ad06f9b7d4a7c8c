//! A second solution, with arrays for hands, that can make each known mistake.

use std::cmp::Ordering;

use lab_cards::{Card, Rank};
use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;
use crate::game::BOOK;

/// Far more turns than any game that follows the rules can take.
const MOST_TURNS: usize = 1000;

struct Game {
    variant: Variant,
    /// Each hand is stored from head to tail.
    hands: [Vec<Card>; 2],
    books: [usize; 2],
    /// The top card is the last.
    stock: Vec<Card>,
    output: String,
}

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut game = Game {
        variant,
        hands: [Vec::new(), Vec::new()],
        books: [0, 0],
        stock: problem.deck.iter().rev().copied().collect(),
        output: String::new(),
    };
    // Once a mistake has led to an empty stock or an endless game, anything may happen.
    game.play(problem).unwrap_or(Behaviour::Varies)
}

impl Game {
    fn play(&mut self, problem: &Problem) -> Option<Behaviour> {
        for dealt in 0..2 * problem.hand_size {
            if self.variant.makes(DEALS_IN_BLOCKS) {
                self.draw(dealt / problem.hand_size)?;
            } else {
                self.draw(dealt % 2)?;
            }
        }
        self.settle(0);
        self.settle(1);

        let mut player = 0;
        for _ in 0..MOST_TURNS {
            if BOOK * (self.books[0] + self.books[1]) == problem.deck.len() {
                return Some(Behaviour::Prints(self.finish()));
            }
            if self.hands[player].is_empty() {
                if self.variant.makes(ASKS_WITH_EMPTY_HAND) {
                    return Some(Behaviour::Fails);
                }
                let card = self.draw(player)?;
                self.say(player, format!("draws {card}"));
            }
            let goes_again = self.ask(player)?;
            self.settle(player);
            if !goes_again || self.variant.makes(TURN_ALWAYS_PASSES) {
                player = 1 - player;
            }
        }
        None
    }

    /// Returns whether `player` gained the rank that was asked for.
    fn ask(&mut self, player: usize) -> Option<bool> {
        let rank = self.hands[player][0].rank;
        let mut taken = self.cards_of(1 - player, rank);
        if taken.is_empty() {
            let card = self.draw(player)?;
            self.say(player, format!("asks {rank}, fishes {card}"));
            return Some(card.rank == rank && !self.variant.makes(LUCKY_FISH_ENDS_TURN));
        }
        if self.variant.makes(TAKES_ONE_CARD) {
            taken.truncate(1);
        }
        self.hands[1 - player].retain(|card| !taken.contains(card));
        self.say(player, format!("asks {rank}, takes {}", spaced(&taken)));
        if self.variant.makes(KEEPS_ORDER_OF_TAKEN) {
            taken.reverse();
        }
        taken.into_iter().for_each(|card| self.gain(player, card));
        Some(true)
    }

    fn settle(&mut self, player: usize) {
        let mut ranks: Vec<Rank> = self.hands[player].iter().map(|card| card.rank).collect();
        if self.variant.makes(BOOKS_BY_RANK) {
            ranks.sort();
        }
        for rank in ranks {
            if self.cards_of(player, rank).len() == BOOK {
                self.hands[player].retain(|card| card.rank != rank);
                self.books[player] += 1;
                self.say(player, format!("books {rank}"));
            }
        }
        self.say(player, format!("holds {}", spaced(&self.hands[player])));
    }

    fn draw(&mut self, player: usize) -> Option<Card> {
        let card = self.stock.pop()?;
        self.gain(player, card);
        Some(card)
    }

    fn gain(&mut self, player: usize, card: Card) {
        if self.variant.makes(INSERTS_AT_TAIL) {
            self.hands[player].push(card);
        } else {
            self.hands[player].insert(0, card);
        }
    }

    fn cards_of(&self, player: usize, rank: Rank) -> Vec<Card> {
        let hand = self.hands[player].iter().copied();
        hand.filter(|card| card.rank == rank).collect()
    }

    fn say(&mut self, player: usize, action: String) {
        self.output += &format!("{} {action}\n", player + 1);
    }

    fn finish(&self) -> String {
        let [first, second] = self.books;
        let winner = match first.cmp(&second) {
            Ordering::Greater => "1",
            Ordering::Less => "2",
            Ordering::Equal if self.variant.makes(TIE_HAS_A_WINNER) => "2",
            Ordering::Equal => "none",
        };
        format!("{}books: {first} {second}\nwinner: {winner}\n", self.output)
    }
}
