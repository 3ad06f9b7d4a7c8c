//! Simulated programs that want more or less than the assignment's input, or print less.

use itertools::Itertools;
use lab_cards::Random;
use lab_judge::{Reply, regex};

use super::simulated::{learn, printed, short_cases};
use crate::mistakes::RING;
use crate::support::exam;

const FISHING: &str = "cat-fishing";

/// Makes the assignment's input from the items that were typed. `None` if they do not fit.
type Reader = fn(&[&str]) -> Option<String>;

/// What is typed for the example into a right program that reads like this.
fn typed_for(topic: &str, read: Reader) -> Option<String> {
    let exam = exam(topic);
    let program = |typed: &str| {
        let input = read(&typed.split_whitespace().collect_vec());
        let answer = input.and_then(|it| printed(exam, &it, None));
        answer.unwrap_or_default()
    };
    let typed = learn(exam, &program)?.typed(&exam.example().input);
    Some(typed.lines().join(" / "))
}

#[test]
fn a_limit_before_the_data_and_a_number_after_each_item_are_typed() {
    let after_a_limit: Reader = |items| {
        let (limit, rest) = items.split_first()?;
        (limit.len() > 2).then(|| rest.join(" "))
    };
    let typed = typed_for(RING, after_a_limit).unwrap();
    assert_eq!(typed, "1000000000 / 7 20 / 3 1 7 2 4 7 4");

    let with_numbers: Reader = |items| {
        let (singles, rows) = items.split_at_checked(2)?;
        Some(singles.iter().chain(rows.iter().step_by(2)).join(" "))
    };
    let typed = typed_for(RING, with_numbers).unwrap();
    assert!(typed.starts_with("7 / 20 / 3 1 / 1 2 / 7 3 /"), "{typed}");
}

#[test]
fn a_program_whose_answers_vary_is_not_learned_by_luck() {
    let exam = exam(RING);
    for seed in 0..4 {
        // Only the first person to leave is right, as when a password is read from freed memory.
        let mut random = Random::new(seed);
        let mut program = |typed: &str| {
            let items = typed.split_whitespace().flat_map(str::parse::<usize>);
            let [people @ 1..99, count @ 1..99, ..] = items.collect_vec()[..] else {
                return Reply::Ended(String::new());
            };
            let mut order = (1..=people).collect_vec();
            order.swap(0, (count - 1) % people);
            random.shuffle(&mut order[1..]);
            Reply::Ended(order.iter().join(" "))
        };
        assert!(exam.learn_from(&mut program).unwrap().is_none(), "{seed}");
    }
}

#[test]
fn a_graph_is_typed_as_a_matrix() {
    let matrix: Reader = |items| {
        let (vertices, cells) = items.split_first()?;
        let size: usize = vertices.parse().ok()?;
        let ones = cells.get(..size.checked_mul(size)?)?.iter();
        let ones = ones.positions(|&it| it == "1");
        let arcs = ones.map(|at| format!("{} {}", at / size + 1, at % size + 1));
        let arcs = arcs.collect_vec();
        Some(format!("{size} {} {}", arcs.len(), arcs.join(" ")))
    };
    let typed = typed_for("topo-sort", matrix).unwrap();
    assert!(
        typed.starts_with("6 / 0 1 1 0 0 0 / 0 0 0 0 0 0 /"),
        "{typed}"
    );
}

#[test]
fn lists_may_have_a_fixed_length_or_share_one() {
    let six_each: Reader = |items| Some(format!("6 6 {}", items.get(..12)?.join(" ")));
    let hands = "2 4 1 2 5 6 / 3 1 3 5 6 4";
    assert_eq!(typed_for(FISHING, six_each).unwrap(), hands);

    let one_count: Reader = |items| Some(format!("{} {}", items.first()?, items.join(" ")));
    assert_eq!(
        typed_for(FISHING, one_count).unwrap(),
        format!("6 / {hands}")
    );
}

/// Whether each short game with a winner is accepted from a program that prints in this `style`.
fn is_accepted(style: fn(&str) -> String) -> Vec<bool> {
    let exam = exam(FISHING);
    let program = |input: &str| style(&printed(exam, input, None).unwrap_or_default());
    let protocol = learn(exam, &program).expect("it is learned");
    let games = short_cases(exam).filter(|it| it.expected.contains("plays"));
    let verdicts = games.map(|it| {
        protocol
            .accepts(it, &style(&it.expected))
            .is_ok_and(|it| it)
    });
    verdicts.unique().collect()
}

#[test]
fn one_number_may_be_left_out_of_a_long_answer_but_may_not_be_wrong() {
    let no_plays = |answer: &str| regex!("plays.*\n").replace(answer, "").into();
    assert_eq!(is_accepted(no_plays), [true]);

    let wrong_plays = |answer: &str| answer.replace("plays: ", "moves made: 10");
    assert_eq!(is_accepted(wrong_plays), [false]);

    let no_winner = |answer: &str| regex!("winner.*\n").replace(answer, "").into();
    assert_eq!(is_accepted(no_winner), [false]);
}
