//! The order of cards, their notation and the stability of seeds.

use itertools::Itertools;
use lab_cards::{Card, Random, Rank, Suit};

#[test]
fn the_deck_rises_by_rank_and_then_by_suit() {
    let deck = Card::deck();
    assert_eq!(deck[..5].iter().join(" "), "C2 D2 H2 S2 C3");
    assert!(deck.is_sorted());
    assert!(deck.iter().map(|card| card.index()).eq(0..52));
}

#[test]
fn every_card_reads_back_as_written() {
    for card in Card::deck() {
        assert_eq!(card.to_string().parse(), Ok(card));
    }
}

#[test]
fn every_spelling_gives_the_same_card() {
    for text in "ST st S10 TS 10S 10s ♠10 10♠ ♤T ♠\u{FE0F}10 10♠\u{FE0F}".split(' ') {
        let ten_of_spades = Card::new(Suit::Spades, Rank::Ten);
        assert_eq!(text.parse(), Ok(ten_of_spades), "{text}");
    }
}

#[test]
fn suit_signs_may_be_filled_or_hollow() {
    for (letter, signs) in [('C', "♣♧"), ('D', "♦♢"), ('H', "♥♡❤"), ('S', "♠♤")] {
        for sign in signs.chars() {
            let card: Card = format!("{sign}A").parse().unwrap();
            assert_eq!(card.to_string(), format!("{letter}A"));
        }
    }
}

#[test]
fn a_rank_reads_as_it_does_on_a_card() {
    let ranks = ["2", "10", "t", "Q", "1", "H7"].map(|text| text.parse().ok());
    let known = [Rank::Two, Rank::Ten, Rank::Ten, Rank::Queen].map(Some);
    assert_eq!(ranks[..4], known);
    assert_eq!(ranks[4..], [None, None]);
}

#[test]
fn what_is_not_a_card_is_refused() {
    for text in [
        "", "S", "7", "S1", "S11", "S0", "SS", "77", "X7", "S7S", "♠",
    ] {
        assert!(text.parse::<Card>().is_err(), "{text}");
    }
}

/// People keep seeds. If an upgrade of `rand` changes this, keep the old sequence.
#[test]
fn a_seed_gives_a_known_sequence() {
    let mut random = Random::new(1);
    let deck = random.shuffled_deck().iter().join(" ");
    let cards = random.cards(8).iter().join(" ");
    let numbers = (0..8).map(|_| random.number(1..=1000)).join(" ");
    insta::assert_snapshot!(format!("{deck}\n{cards}\n{numbers}"));
}

#[test]
fn every_order_is_about_as_likely_as_any_other() {
    let mut random = Random::new(2);
    let counts = (0..24_000)
        .map(|_| {
            let mut suits = Suit::ALL;
            random.shuffle(&mut suits);
            suits
        })
        .counts();
    assert_eq!(counts.len(), 24);
    // Each count has a mean of 1000 and a standard deviation of 31.
    assert!(counts.values().all(|count| (870..=1130).contains(count)));
}

#[test]
fn every_card_is_about_as_likely_at_every_place_of_a_deck() {
    let mut random = Random::new(3);
    let mut counts = [[0.0_f64; 52]; 52];
    for _ in 0..52 * 200 {
        for (place, card) in random.shuffled_deck().into_iter().enumerate() {
            counts[place][card.index()] += 1.0;
        }
    }
    let deviation = |count: &f64| (count - 200.0).powi(2) / 200.0;
    let chi_squared: f64 = counts.iter().flatten().map(deviation).sum();
    // For a fair shuffle this has a mean of 52 × 51 = 2652 and a standard deviation of 74.
    // Swapping each card with any other, the usual mistake, gives nearly 10,000.
    assert!((2430.0..2874.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn any_number_of_cards_is_spaced_as_one_card_at_a_time_would_be() {
    assert_eq!(lab_cards::spaced_cards(&[]).to_string(), "-");
    for count in 1..100 {
        let cards = Random::new(1).cards(count);
        let names: Vec<String> = cards.iter().map(Card::to_string).collect();
        assert_eq!(lab_cards::spaced_cards(&cards).to_string(), names.join(" "));
    }
}

#[test]
fn every_bit_of_a_seed_changes_the_deck() {
    let deck = |seed| Random::new(seed).shuffled_deck();
    for bit in 0..u64::BITS {
        assert_ne!(deck(1 << bit), deck(0), "bit {bit}");
    }
}
