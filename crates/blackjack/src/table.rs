//! The table, and the steps of a round.

use std::cmp::Ordering;
use std::mem;

use crate::illegal::Illegal;
use crate::player::{Outcome, Player};
use crate::shoe::Shoe;
use crate::{Hand, Round, Rules};

/// A table at which the players play against the dealer.
///
/// ```
/// use blackjack::{Plan, Rules, Table};
///
/// let shoe = ["ST", "H9", "D8", "C9"].map(|card| card.parse().unwrap());
/// let mut table = Table::new(Rules::TEN, 100, shoe.to_vec());
/// table.play_round(Plan { bet: 30, hits: 0, raise: 0 }); // 19 against 17.
/// assert_eq!(table.money(), 130);
/// ```
///
/// A hand has at most five cards, so a round takes O(1) time for each player.
#[derive(Debug, Clone)]
pub struct Table {
    pub(crate) rules: Rules,
    pub(crate) shoe: Shoe,
    players: Vec<Player>,
    /// One hand for each player. Between rounds they are all empty, and so is the dealer's.
    hands: Vec<Hand>,
    dealer: Hand,
}

/// The steps of a round are `raise` (the bet), `deal`, any number of `hit` and `raise`, and
/// `finish`. A *seat* is an index into the list of players.
impl Table {
    pub(crate) fn with_players(rules: Rules, shoe: Shoe, count: usize, money: u64) -> Table {
        Table {
            rules,
            shoe,
            players: vec![Player::new(money); count],
            hands: vec![Hand::new(); count],
            dealer: Hand::new(),
        }
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.players
    }

    pub(crate) fn hand(&self, seat: usize) -> &Hand {
        &self.hands[seat]
    }

    pub(crate) fn dealer(&self) -> &Hand {
        &self.dealer
    }

    /// Returns the seats of the players who still have money.
    pub(crate) fn seats_in_play(&self) -> Vec<usize> {
        let seats = 0..self.players.len();
        seats
            .filter(|&seat| self.players[seat].money() > 0)
            .collect()
    }

    /// Adds to a player's stake.
    pub(crate) fn raise(&mut self, seat: usize, amount: u64) -> Result<(), Illegal> {
        if self.hands[seat].is_bust(&self.rules) {
            return Err(Illegal::Bust);
        }
        self.players[seat].stake_more(amount)
    }

    /// Deals two cards to each player in turn, and then two to the dealer. Returns whether the shoe
    /// had to be shuffled first.
    pub(crate) fn deal(&mut self) -> bool {
        let seats = self.seats_in_play();
        // Ask for one card more than the hands can take, so that there is always a next card to
        // look at.
        let was_shuffled = self
            .shoe
            .prepare((seats.len() + 1) * self.rules.most_cards + 1);
        for seat in seats {
            self.hands[seat] = self.two_cards();
        }
        self.dealer = self.two_cards();
        was_shuffled
    }

    fn two_cards(&mut self) -> Hand {
        let mut hand = Hand::new();
        hand.push(self.shoe.draw());
        hand.push(self.shoe.draw());
        hand
    }

    /// Deals one more card to a player.
    pub(crate) fn hit(&mut self, seat: usize) -> Result<(), Illegal> {
        let hand = &mut self.hands[seat];
        if hand.is_bust(&self.rules) {
            return Err(Illegal::Bust);
        }
        if !hand.may_hit(&self.rules) {
            return Err(Illegal::HandIsFull);
        }
        hand.push(self.shoe.draw());
        Ok(())
    }

    /// Plays the dealer's hand, settles the stakes and clears the table. Returns the record of the
    /// round for each seat that played.
    pub(crate) fn finish(&mut self) -> Vec<Round> {
        let seats = self.seats_in_play();
        if seats
            .iter()
            .any(|&seat| !self.hands[seat].is_bust(&self.rules))
        {
            self.dealers_turn();
        }
        let rounds = seats.into_iter().map(|seat| self.settle(seat)).collect();
        self.dealer = Hand::new();
        rounds
    }

    /// Draws cards for the dealer, until the rules say to stand.
    fn dealers_turn(&mut self) {
        // starter: hole dealers_turn
        let (hand, rules) = (&mut self.dealer, &self.rules);
        while hand.total(rules) < rules.dealer_stands && hand.may_hit(rules) {
            hand.push(self.shoe.draw());
        }
    }

    fn settle(&mut self, seat: usize) -> Round {
        let hand = mem::take(&mut self.hands[seat]);
        let outcome = self.outcome(&hand, &self.dealer);
        let stake = self.players[seat].settle(outcome);
        Round {
            rules: self.rules,
            player: hand,
            dealer: self.dealer.clone(),
            outcome,
            stake,
            money: self.players[seat].money(),
        }
    }

    /// Returns whether the player wins, loses or draws with these two hands.
    pub(crate) fn outcome(&self, player: &Hand, dealer: &Hand) -> Outcome {
        // starter: hole outcome
        // The player is checked first, and so loses when both sides are bust.
        if player.is_bust(&self.rules) {
            return Outcome::Loss;
        }
        if dealer.is_bust(&self.rules) {
            return Outcome::Win;
        }
        match player.total(&self.rules).cmp(&dealer.total(&self.rules)) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
        }
    }
}
