//! Compares the methods with the rules as the assignment states them, and the levels with each
//! other.

use lab_cards::Random;

use crate::extras::packed;
use crate::extras::scramble::{Level, STRENGTHS, inversions, scramble};
use crate::method::Method;
use crate::problem::in_order;
use crate::row::Row;
use crate::rule::Rule;

#[test]
fn every_method_leaves_up_the_cards_that_are_turned_an_even_number_of_times() {
    let mut random = Random::new(1);
    for _ in 0..1000 {
        let mut numbers = in_order(random.number(1..=30));
        random.shuffle(&mut numbers);
        let last_base = random.number(1..=numbers.len());
        for rule in [Rule::Position, Rule::Value] {
            let ends_up = |&(position, &number): &(usize, &u32)| {
                let turns = (2..=last_base).filter(|&base| match rule {
                    Rule::Position => position % base == 0,
                    Rule::Value => position >= base && number % base as u32 == 0,
                });
                turns.count() % 2 == 0
            };
            let expected = (1..).zip(&numbers).filter(ends_up);
            let expected: Vec<u32> = expected.map(|(_, &number)| number).collect();
            for method in [Method::Step, Method::Test, Method::List] {
                let row = Row::new(&numbers, rule, method);
                assert_eq!(
                    row.face_up_after(last_base),
                    expected,
                    "{rule:?} {method:?}"
                );
            }
        }
    }
}

#[test]
fn one_bit_for_each_card_gives_the_same_answer() {
    let mut random = Random::new(1);
    for count in 1..=200 {
        let mut numbers = in_order(count);
        random.shuffle(&mut numbers);
        let last_base = random.number(1..=count);
        assert_eq!(
            packed::face_up_after(&numbers, last_base),
            crate::face_up_after(&numbers, last_base)
        );
    }
}

#[test]
fn stepping_tests_no_card_and_the_other_methods_test_all_for_each_base() {
    for (method, tests) in [
        (Method::Step, 0),
        (Method::Test, 52 * 51),
        (Method::List, 52 * 51),
    ] {
        let mut row = Row::new(&in_order(52), Rule::Position, method);
        (2..=52).for_each(|base| row.turn(base));
        assert_eq!(row.tests, tests);
    }
}

#[test]
fn inversions_are_the_pairs_out_of_order() {
    assert_eq!(inversions(&[1, 2, 3, 4]), 0);
    assert_eq!(inversions(&[2, 3, 1, 4]), 2);
    assert_eq!(inversions(&[4, 3, 2, 1]), 6);
}

/// docs/programs.md quotes these means.
#[test]
fn a_scramble_keeps_every_card_and_each_level_mixes_them_more() {
    const DEALS: usize = 500;
    let mut random = Random::new(2);
    let mut means = Vec::new();
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        for strength in [*STRENGTHS.start(), *STRENGTHS.end()] {
            let mut sum = 0;
            for _ in 0..DEALS {
                let mut numbers = scramble(&in_order(52), level.moves(strength), &mut random);
                sum += inversions(&numbers);
                numbers.sort_unstable();
                assert_eq!(numbers, in_order(52));
            }
            means.push(sum / DEALS);
        }
    }
    assert!(means.is_sorted_by(|a, b| a < b));
    assert_eq!(means, [17, 156, 289, 423, 545, 645]);
}
