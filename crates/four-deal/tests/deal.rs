//! Tests whole answers against a model made of the standard library's collections.

use std::collections::BTreeSet;

use four_deal::{FourDeal, Problem};
use lab_cards::Random;
use lab_kit::{Input, Reader, spaced};
use proptest::prelude::*;

const ORDER: &str = "D3 H3 C3 S3 D4 H4 C4 S4 D5 H5 C5 S5 D6 H6 C6 S6 D7 H7 C7 S7 D8 H8 C8 S8 \
    D9 H9 C9 S9 DT HT CT ST DJ HJ CJ SJ DQ HQ CQ SQ DK HK CK SK DA HA CA SA D2 H2 C2 S2 BJ RJ";

/// The names of the cards at these places of [`ORDER`].
fn names<'a>(places: impl IntoIterator<Item = &'a usize>) -> String {
    let order: Vec<_> = ORDER.split(' ').collect();
    let names: Vec<_> = places.into_iter().map(|&place| order[place]).collect();
    spaced(&names).to_string()
}

fn model(pack: &[usize], kitty_size: usize) -> String {
    let sorted = |mut places: Vec<usize>| {
        places.sort();
        names(&places)
    };
    let (dealt, kitty) = pack.split_at(pack.len() - kitty_size);
    let mut output = String::new();
    for player in 1..=4 {
        let hand = dealt.iter().copied().skip(player - 1).step_by(4);
        output += &format!("player {player}: {}\n", sorted(hand.collect()));
    }
    output += &format!("kitty: {}\n", sorted(kitty.to_vec()));

    let mut missing: BTreeSet<usize> = (0..pack.len()).collect();
    let repeated: BTreeSet<&usize> = pack.iter().filter(|card| !missing.remove(card)).collect();
    if repeated.is_empty() {
        return output + "legal\n";
    }
    let (missing, repeated) = (names(&missing), names(repeated));
    output + &format!("illegal: missing {missing}, repeated {repeated}\n")
}

fn answer(input: &str) -> Option<String> {
    let answer = lab_kit::answer::<FourDeal>(Reader::new(input.as_bytes()));
    answer.ok().map(|answer| answer.to_string())
}

#[test]
fn only_a_kitty_up_to_10_that_leaves_equal_hands_is_taken() {
    for pack_size in [52, 54] {
        let cards = names(&Vec::from_iter(0..pack_size));
        for kitty_size in 0..=20 {
            let is_valid = kitty_size <= 10 && (pack_size - kitty_size).is_multiple_of(4);
            let input = format!("{pack_size} {kitty_size} {cards}");
            assert_eq!(answer(&input).is_some(), is_valid, "{input}");
        }
    }
}

#[test]
fn a_sample_lacks_as_many_cards_as_its_size_says() {
    let mut random = Random::new(1);
    for size in Problem::SAMPLE_SIZE.range {
        let sample = Problem::sample(&mut random, size).to_string();
        let cards: Vec<_> = sample.split_whitespace().skip(2).collect();
        assert_eq!(cards.len() - BTreeSet::from_iter(&cards).len(), size);
    }
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_answer_is_that_of_the_model(
        seed: u64,
        jokers in prop::sample::select(&[0, 2]),
        rounds_left in 0..=2usize,
        changes in 0..6,
    ) {
        let (pack_size, kitty_size) = (52 + jokers, jokers + 4 * rounds_left);
        let mut random = Random::new(seed);
        let mut pack = Vec::from_iter(0..pack_size);
        random.shuffle(&mut pack);
        for _ in 0..changes {
            pack[random.number(0..=pack_size - 1)] = random.number(0..=pack_size - 1);
        }
        let input = format!("{pack_size} {kitty_size} {}", names(&pack));
        prop_assert_eq!(answer(&input), Some(model(&pack, kitty_size)));
    }
}
