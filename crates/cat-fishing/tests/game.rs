//! Whole games: the published deal, what holds for every deal, and the trace of an endless one.

use std::collections::HashSet;
use std::time::Duration;

use assert_cmd::Command;
use lab_kit::spaced;
use proptest::prelude::*;

/// What the program prints. The timeout stops it if it should miss an endless deal.
fn run(args: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cat-fishing"));
    command.args(args).timeout(Duration::from_secs(10));
    let finished = command.write_stdin(input).assert().success();
    String::from_utf8_lossy(&finished.get_output().stdout).into_owned()
}

fn answer(first: &[usize], second: &[usize]) -> String {
    let (a, b) = (first.len(), second.len());
    run(
        &[],
        &format!("{a} {b} {} {}", spaced(first), spaced(second)),
    )
}

/// The numbers on each line of an answer.
fn numbers(answer: &str) -> Vec<Vec<usize>> {
    let on_line = |line: &str| line.split(' ').flat_map(str::parse).collect();
    answer.lines().map(on_line).collect()
}

#[test]
fn player_2_wins_the_published_deal() {
    assert_eq!(
        answer(&[2, 4, 1, 2, 5, 6], &[3, 1, 3, 5, 6, 4]),
        "winner: 2\nplays: 49\nhand: 1 6 5 2 3 4 1\ntable: 3 4 5 6 2\n"
    );
}

#[test]
fn a_trace_draws_one_lap_of_a_loop_and_counts_every_play() {
    let args = ["trace", "--lang", "en", "--frames", "2000"];
    let trace = run(&args, include_str!("cases/never-ends.in"));
    assert!(trace.contains("play 6's position: an endless loop of 18 plays"));
    assert!(trace.contains("Play 24:") && !trace.contains("Play 25:"));
    assert!(trace.contains("plays up to the limit  100000\n"));
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn a_win_keeps_every_card_and_leaves_no_pair_on_the_table(
        first in prop::collection::vec(1..=13usize, 1..=54),
        second in prop::collection::vec(1..=13usize, 1..=54),
    ) {
        let answer = answer(&first, &second);
        prop_assume!(answer != "winner: none\n");
        let [winner, plays, hand, table]: [Vec<usize>; 4] = numbers(&answer).try_into().unwrap();

        // The loser made the last play, and that card stayed on the table.
        prop_assert_eq!(winner[0], 1 + plays[0] % 2);
        prop_assert!(!table.is_empty());
        prop_assert_eq!(table.iter().collect::<HashSet<_>>().len(), table.len());

        let (mut dealt, mut left) = ([first, second].concat(), [hand, table].concat());
        dealt.sort();
        left.sort();
        prop_assert_eq!(dealt, left);
    }
}
