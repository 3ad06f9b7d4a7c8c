//! Rounds with a prepared shoe: the player's two cards, the dealer's two, and then the draws.

use super::CasinoRound;
use crate::extras::house::House;
use crate::extras::odds::Move::{self, Double, Hit, Split, Stand};
use crate::illegal::Illegal;
use crate::player::Player;
use crate::shoe::Shoe;

fn deal<'a>(ranks: &str, bet: u64, players: &'a mut [Player; 1]) -> CasinoRound<'a> {
    let card = |rank| format!("S{rank}").parse().expect("it is a rank");
    assert_eq!(players[0].stake_more(bet), Ok(()));
    CasinoRound::deal(
        House::CASINO,
        Shoe::cycle(ranks.chars().map(card).collect()),
        players,
    )
}

/// Returns the money after a bet of 11 out of 100. The round must ask for exactly these `moves`.
#[track_caller]
fn money_after(ranks: &str, moves: &[Move]) -> u64 {
    let mut players = [Player::new(100)];
    let mut round = deal(ranks, 11, &mut players);
    for &action in moves {
        let index = round.hand_to_play().expect("a hand has a choice");
        assert_eq!(round.make(index, action), Ok(()));
    }
    assert_eq!(round.hand_to_play(), None);
    round.finish();
    players[0].money()
}

#[test]
fn a_natural_pays_three_to_two_rounded_down_unless_the_dealer_has_one_too() {
    assert_eq!(money_after("AKT65", &[]), 116);
    assert_eq!(money_after("AKQA", &[]), 100);
}

#[test]
fn the_dealers_natural_takes_the_bet_before_it_can_be_doubled() {
    assert_eq!(money_after("65QA", &[]), 89);
}

#[test]
fn an_ace_falls_back_to_one_and_the_dealer_stands_on_soft_17() {
    assert_eq!(money_after("A7A6T", &[Hit, Stand]), 111);
}

#[test]
fn a_double_takes_one_card_for_twice_the_stake() {
    assert_eq!(money_after("65T72", &[Double]), 78);
    assert_eq!(money_after("65T79", &[Double]), 122);
}

#[test]
fn a_bust_loses_even_if_the_dealer_is_bust_too() {
    assert_eq!(money_after("88T6TTTT", &[Split, Hit, Stand]), 100);
}

#[test]
fn split_aces_get_one_card_and_make_no_natural() {
    assert_eq!(money_after("AAT9K2", &[Split]), 100);
}

#[test]
fn equal_values_split_once_and_the_halves_may_double() {
    let mut players = [Player::new(100)];
    let mut round = deal("KTT7QJ", 10, &mut players);
    assert_eq!(round.open_moves(0), [Hit, Stand, Double, Split]);
    assert_eq!(round.make(0, Split), Ok(()));
    assert_eq!(round.open_moves(0), [Hit, Stand, Double]);
}

#[test]
fn a_second_stake_must_be_within_the_money() {
    let mut players = [Player::new(100)];
    let mut round = deal("88T7", 60, &mut players);
    assert_eq!(round.open_moves(0), [Hit, Stand]);
    assert_eq!(round.make(0, Split), Err(Illegal::TooDear(40)));
    assert_eq!(round.hands().len(), 1);
}
