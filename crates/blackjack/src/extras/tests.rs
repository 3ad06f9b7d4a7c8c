//! Thousands of seeded games, in which the players try every move, legal or not.

use std::collections::HashSet;

use lab_cards::{Card, Random, Rank};

use crate::illegal::Illegal;
use crate::shoe::Shoe;
use crate::{Hand, Round, Rules, Table};

const FIRST_MONEY: u64 = 100;

/// Returns everything on the table and in the shoe, to check whether a move changed anything.
fn state(table: &Table, seat: usize) -> (Vec<Card>, Vec<Card>, u64, u64) {
    let (hand, player) = (table.hand(seat).cards(), &table.players()[seat]);
    let shoe = table.shoe.cards().collect();
    (hand.to_vec(), shoe, player.stake(), player.money())
}

/// Tries one random move, and checks that it is refused if and only if it breaks a rule.
fn try_a_move(table: &mut Table, seat: usize, is_deck: bool, random: &mut Random) {
    let before = state(table, seat);
    let (hand, shoe, stake, money) = &before;
    let is_bust = table.hand(seat).is_bust(&table.rules);
    let (result, is_legal) = match random.number(1..=5) {
        1 | 2 => (table.hit(seat), !is_bust && hand.len() < 5),
        3 => {
            let amount = random.number(1..=60) as u64;
            (
                table.raise(seat, amount),
                !is_bust && stake + amount <= *money,
            )
        }
        4 => {
            let card = random.cards(1)[0];
            let named = table.shoe.name_next(card);
            assert!(named.is_err() || table.shoe.cards().next() == Some(card));
            (named, !is_deck || shoe.contains(&card))
        }
        _ => {
            table.shoe.refuse_next();
            assert!(!is_deck || table.shoe.cards().last() == Some(shoe[0]));
            (Ok(()), true)
        }
    };
    assert_eq!(result.is_ok(), is_legal);
    assert!(is_legal || state(table, seat) == before);
}

/// Plays a round with random bets and moves. Also returns whether the shoe was shuffled.
fn play_round(table: &mut Table, is_deck: bool, random: &mut Random) -> (Vec<Round>, bool) {
    for seat in table.seats_in_play() {
        let money = table.players()[seat].money();
        assert_eq!(table.raise(seat, money + 1), Err(Illegal::TooDear(money)));
        let bet = random.number(1..=money as usize) as u64;
        assert_eq!(table.raise(seat, bet), Ok(()));
    }
    let was_shuffled = table.deal();
    for seat in table.seats_in_play() {
        for _ in 0..random.number(0..=8) {
            try_a_move(table, seat, is_deck, random);
        }
    }
    (table.finish(), was_shuffled)
}

/// Returns what the dealer pays in `round`, which is negative if the player loses.
fn payout(round: &Round) -> i64 {
    let worth = |hand: &Hand| (!hand.is_bust(&round.rules)).then(|| hand.total(&round.rules));
    let sign = match worth(&round.player) {
        None => -1,
        players => players.cmp(&worth(&round.dealer)) as i64,
    };
    sign * round.stake as i64
}

#[test]
fn cards_and_money_are_conserved_and_every_game_ends() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let (rules, count) = (random.pick(&Rules::ALL), random.number(1..=5));
        let is_deck = seed % 2 == 0;
        let new_shoe = if is_deck { Shoe::deck } else { Shoe::endless };
        let mut table = Table::with_players(rules, new_shoe(random.clone()), count, FIRST_MONEY);
        let (mut used, mut paid_out) = (Vec::new(), 0);

        // Players who bet at random run out of money long before this.
        for _ in 0..200 {
            if table.seats_in_play().is_empty() {
                break;
            }
            let (rounds, was_shuffled) = play_round(&mut table, is_deck, &mut random);
            if was_shuffled {
                used.clear();
            }
            let dealer = &rounds[0].dealer;
            assert!(dealer.is_valid(&rules));
            let all_bust = rounds.iter().all(|round| round.player.is_bust(&rules));
            assert!(!all_bust || dealer.cards().len() == 2);
            used.extend(dealer.cards());
            for round in &rounds {
                assert!(round.player.is_valid(&rules));
                used.extend(round.player.cards());
                paid_out += payout(round);
            }

            let money: u64 = table.players().iter().map(|player| player.money()).sum();
            assert_eq!(money as i64 - paid_out, count as i64 * FIRST_MONEY as i64);
            if is_deck {
                let mut all: Vec<Card> = table.shoe.cards().chain(used.clone()).collect();
                all.sort();
                assert_eq!(all, Card::deck());
            }
        }
        assert_eq!(table.seats_in_play(), [], "seed {seed}");
    }
}

#[test]
fn an_endless_shoe_gives_every_rank_equally_often_and_repeats_cards() {
    let mut shoe = Shoe::endless(Random::new(1));
    let cards: Vec<Card> = (0..13_000).map(|_| shoe.draw()).collect();
    for rank in Rank::ALL {
        let count = cards.iter().filter(|card| card.rank == rank).count();
        // The mean is 1000, and the standard deviation 30.
        assert!((880..=1120).contains(&count), "{rank}: {count}");
    }
    assert!(HashSet::<&Card>::from_iter(&cards[..52]).len() < 52);
}
