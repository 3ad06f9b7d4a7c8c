//! A casino's table, with soft aces, naturals, doubling and one split.

use std::cmp::Ordering;

use lab_cards::{Card, Rank};

use crate::extras::house::{House, Score};
use crate::extras::odds::Move;
use crate::illegal::Illegal;
use crate::player::Player;
use crate::shoe::Shoe;

/// One round, from the deal to the payout. A *seat* is an index into the list of players.
#[derive(Debug)]
pub(crate) struct CasinoRound<'a> {
    pub(crate) house: House,
    pub(crate) shoe: Shoe,
    players: &'a mut [Player],
    /// The hands in the order of play. The two hands of a split pair are next to each other.
    hands: Vec<StakedHand>,
    /// The first card is hidden.
    dealer: Vec<Card>,
}

#[derive(Debug, Clone)]
pub(crate) struct StakedHand {
    pub(crate) seat: usize,
    pub(crate) cards: Vec<Card>,
    pub(crate) stake: u64,
    is_split: bool,
    has_stood: bool,
}

impl<'a> CasinoRound<'a> {
    /// Deals two cards to each player who has placed a bet, and then two to the dealer.
    pub(crate) fn deal(house: House, mut shoe: Shoe, players: &'a mut [Player]) -> CasinoRound<'a> {
        let mut hands = Vec::new();
        for (seat, player) in players
            .iter()
            .enumerate()
            .filter(|(_, player)| player.stake() > 0)
        {
            hands.push(StakedHand {
                seat,
                cards: vec![shoe.draw(), shoe.draw()],
                stake: player.stake(),
                is_split: false,
                has_stood: false,
            });
        }
        let dealer = vec![shoe.draw(), shoe.draw()];
        CasinoRound {
            house,
            shoe,
            players,
            hands,
            dealer,
        }
    }

    pub(crate) fn hands(&self) -> &[StakedHand] {
        &self.hands
    }

    pub(crate) fn dealer(&self) -> &[Card] {
        &self.dealer
    }

    pub(crate) fn up_card(&self) -> Card {
        self.dealer[1]
    }

    pub(crate) fn score(&self, cards: &[Card]) -> Score {
        self.house.score(cards.iter().map(|card| card.rank))
    }

    pub(crate) fn is_natural(&self, hand: &StakedHand) -> bool {
        !hand.is_split && self.house.is_natural(self.score(&hand.cards))
    }

    /// The dealer checks the hidden card first, so a natural ends the round before anyone moves.
    pub(crate) fn dealer_has_natural(&self) -> bool {
        self.house.is_natural(self.score(&self.dealer))
    }

    /// Returns the index of the hand whose turn it is, or `None` if no hand has a choice left.
    pub(crate) fn hand_to_play(&self) -> Option<usize> {
        let has_choice = |hand: &StakedHand| {
            !hand.has_stood && self.house.player_may_hit(self.score(&hand.cards))
        };
        self.hands
            .iter()
            .position(has_choice)
            .filter(|_| !self.dealer_has_natural())
    }

    /// Whether the cards allow the move. This does not check that the player can pay for it.
    pub(crate) fn allows(&self, index: usize, action: Move) -> bool {
        let hand = &self.hands[index];
        let points = |card: Card| self.house.points(card.rank);
        match (action, &hand.cards[..]) {
            (Move::Stand | Move::Hit, _) => true,
            (Move::Double, [_, _]) => !hand.is_split || self.house.doubles_after_split(),
            (Move::Split, &[first, second]) => !hand.is_split && points(first) == points(second),
            (Move::Double | Move::Split, _) => false,
        }
    }

    /// Returns the moves that the cards allow and the player can pay for.
    pub(crate) fn open_moves(&self, index: usize) -> Vec<Move> {
        let hand = &self.hands[index];
        let can_pay = hand.stake <= self.players[hand.seat].spare();
        let all = [
            (Move::Hit, true),
            (Move::Stand, true),
            (Move::Double, can_pay),
            (Move::Split, can_pay),
        ];
        let open = all
            .into_iter()
            .filter(|&(action, is_paid)| is_paid && self.allows(index, action));
        open.map(|(action, _)| action).collect()
    }

    /// Makes a move that the cards [allow](CasinoRound::allows).
    pub(crate) fn make(&mut self, index: usize, action: Move) -> Result<(), Illegal> {
        debug_assert!(self.allows(index, action));
        let hand = &mut self.hands[index];
        match action {
            Move::Stand => hand.has_stood = true,
            Move::Hit => hand.cards.push(self.shoe.draw()),
            Move::Double => {
                self.players[hand.seat].stake_more(hand.stake)?;
                hand.stake *= 2;
                hand.cards.push(self.shoe.draw());
                hand.has_stood = true;
            }
            Move::Split => {
                self.players[hand.seat].stake_more(hand.stake)?;
                let half = |&card: &Card| StakedHand {
                    cards: vec![card, self.shoe.draw()],
                    is_split: true,
                    has_stood: card.rank == Rank::Ace,
                    ..*hand
                };
                let halves: Vec<StakedHand> = hand.cards.iter().map(half).collect();
                self.hands.splice(index..=index, halves);
            }
        }
        Ok(())
    }

    /// Plays the dealer's hand, if any stake still depends on it, and settles the stakes.
    pub(crate) fn finish(&mut self) {
        let is_open = |hand: &StakedHand| {
            !self.is_natural(hand) && !self.house.is_bust(self.score(&hand.cards))
        };
        if self.hands.iter().any(is_open) {
            while self.house.dealer_draws(self.score(&self.dealer)) {
                self.dealer.push(self.shoe.draw());
            }
        }
        for own in self.hands.chunk_by(|a, b| a.seat == b.seat) {
            let returned = own
                .iter()
                .map(|hand| self.returned(hand))
                .fold(0, u64::saturating_add);
            self.players[own[0].seat].settle_for(returned);
        }
    }

    /// Returns the amount that is paid back for the stake on `hand`, after the dealer's turn.
    pub(crate) fn returned(&self, hand: &StakedHand) -> u64 {
        let (mine, theirs) = (self.score(&hand.cards), self.score(&self.dealer));
        let doubled = hand.stake.saturating_mul(2);
        match (self.is_natural(hand), self.dealer_has_natural()) {
            (true, true) => hand.stake,
            // A natural pays three to two, rounded down because there are no half chips.
            (true, false) => doubled.saturating_add(hand.stake / 2),
            (false, true) => 0,
            _ if self.house.is_bust(mine) => 0,
            _ if self.house.is_bust(theirs) => doubled,
            _ => match mine.total.cmp(&theirs.total) {
                Ordering::Greater => doubled,
                Ordering::Equal => hand.stake,
                Ordering::Less => 0,
            },
        }
    }
}

#[cfg(test)]
mod tests;
