//! Tests hands and the table, against a `HashMap` of values and a `VecDeque` for a shoe.

use std::collections::{HashMap, VecDeque};

use blackjack::{Hand, Plan, Rules, Table};
use lab_cards::{Card, Random, Rank};
use proptest::prelude::*;

/// Each rule set with what its jack, queen and king count.
const RULE_SETS: [(Rules, [f64; 3]); 3] = [
    (Rules::TEN, [10.0, 10.0, 10.0]),
    (Rules::FACE, [11.0, 12.0, 13.0]),
    (Rules::HALF, [0.5, 0.5, 0.5]),
];

fn total(cards: &[Card], court: [f64; 3]) -> f64 {
    let values = (2..=10).map(f64::from).chain(court).chain([1.0]);
    let values: HashMap<Rank, f64> = Rank::ALL.into_iter().zip(values).collect();
    cards.iter().map(|card| values[&card.rank]).sum()
}

#[test]
fn a_hand_that_took_a_card_it_should_not_have_is_invalid() {
    for cards in ["ST HT D5 C2", "SA HA DA CA S2 H2"] {
        let mut hand = Hand::new();
        for card in cards.split(' ') {
            assert!(hand.is_valid(&Rules::TEN));
            hand.push(card.parse().unwrap());
        }
        assert!(!hand.is_valid(&Rules::TEN));
    }
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn a_hand_counts_the_sum_of_its_cards(
        (rules, court) in prop::sample::select(&RULE_SETS),
        cards in prop::collection::vec(prop::sample::select(Card::deck()), 1..=5),
    ) {
        let mut hand = Hand::new();
        cards.iter().for_each(|&card| hand.push(card));
        prop_assert_eq!(hand.cards(), &cards);
        prop_assert_eq!(hand.total(&rules).to_string(), total(&cards, court).to_string());
        prop_assert_eq!(hand.is_bust(&rules), total(&cards, court) > 21.0);
    }

    #[test]
    fn cards_leave_the_shoe_in_order_and_money_moves_by_the_stake(
        (rules, court) in prop::sample::select(&RULE_SETS),
        seed: u64,
        plans in prop::collection::vec((1..60u64, 0..6usize, 0..20u64), 1..20),
    ) {
        let mut shoe = VecDeque::from(Random::new(seed).cards(17));
        let mut table = Table::new(rules, 100, shoe.clone().into());
        for (bet, hits, raise) in plans {
            let before = table.money();
            let Some(round) = table.play_round(Plan { bet, hits, raise }) else {
                prop_assert_eq!(before, 0);
                break;
            };
            prop_assert!(round.player().is_valid(&rules) && round.dealer().is_valid(&rules));

            let (player, dealer) = (round.player().cards(), round.dealer().cards());
            for card in [&player[..2], &dealer[..2], &player[2..], &dealer[2..]].concat() {
                prop_assert_eq!(card, shoe[0]);
                shoe.rotate_left(1);
            }

            let (player, dealer) = (total(player, court), total(dealer, court));
            let expected = if player > 21.0 || (dealer <= 21.0 && dealer > player) {
                before - round.stake()
            } else if player == dealer {
                before
            } else {
                before + round.stake()
            };
            prop_assert!((bet.min(before)..=before).contains(&round.stake()));
            prop_assert_eq!(table.money(), expected);
        }
    }
}
