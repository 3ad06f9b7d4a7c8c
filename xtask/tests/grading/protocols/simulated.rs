//! Learning from functions that stand for programs. No process is started, so many can be tried.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;
use lab_judge::{Exam, Likeness, Protocol, Question, Reading, Reply, regex};
use lab_kit::course::Behaviour;
use regex::Captures;
use xtask::TOPICS;

use crate::mistakes::RING;
use crate::support::exam;

/// Turns an input and its answer into what a program prints.
type Style = fn(&str, &str) -> String;

/// Learns a program that is given as a function from its input to its output.
pub(super) fn learn(exam: &Exam, program: &dyn Fn(&str) -> String) -> Option<Arc<Protocol>> {
    let mut runs = 0;
    let protocol = exam.learn_from(&mut |input| {
        runs += 1;
        Reply::Ended(program(input))
    });
    assert!(runs <= 58);
    protocol.expect("the probes can be made")
}

pub(super) fn short_cases(exam: &Exam) -> impl Iterator<Item = &Question> {
    let cases = exam.questions().iter().filter(|it| !it.is_random());
    cases.filter(|it| it.input.len() < 200 && it.expected.len() < 700)
}

/// What the solution with this mistake prints for `input`, if that is certain.
pub(super) fn printed(exam: &Exam, input: &str, mistake: Option<usize>) -> Option<String> {
    let examiner = &exam.problem().examiner;
    let Ok(Reading::Valid(input)) = examiner.clean(input.as_bytes()) else {
        return None;
    };
    let mistakes = Vec::from_iter(mistake.map(|at| &examiner.mistakes()[at]));
    match examiner.behaviour(&input, &examiner.data_files(), &mistakes) {
        Ok(Behaviour::Prints(output)) => Some(output),
        _ => None,
    }
}

/// Learns the solution with this mistake, printing in this style.
fn learn_solution(exam: &Exam, mistake: Option<usize>, style: Style) -> Option<Arc<Protocol>> {
    learn(exam, &|it| {
        style(it, &printed(exam, it, mistake).unwrap_or_default())
    })
}

/// The short cases on which the verdict under `protocol` is not that of the plain answer. A wrong
/// program may lose a case whose wording it has shown on no probe.
fn misjudged<'a>(
    exam: &'a Exam,
    protocol: &Arc<Protocol>,
    mistake: Option<usize>,
    style: Style,
) -> Vec<&'a str> {
    let is_misjudged = |case: &&Question| {
        printed(exam, &case.input, mistake).is_some_and(|answer| {
            let typed = protocol.typed(&case.input);
            let output = style(&typed, &answer);
            // A mistake in the labels is gone if no label is printed.
            let is_right = output == style(&typed, &case.expected)
                || case
                    .check(&answer)
                    .is_ok_and(|it| it != Likeness::Different);
            let is_accepted = || protocol.accepts(case, &output).is_ok_and(|it| it);
            (!is_right || mistake.is_none()) && is_accepted() != is_right
        })
    };
    let cases = short_cases(exam).filter(is_misjudged);
    cases.map(|it| &*it.name).collect()
}

/// The right solution must pass every short case in `style`, and no mistake a case that it gets
/// wrong. It is slow to learn each mistake anew, so that is done only if `learns_each`.
fn assert_fair(topic: &str, style: Style, learns_each: bool) {
    let exam = exam(topic);
    let sample = style("", &exam.example().expected);
    let of_solution = learn_solution(exam, None, style).expect(&sample);
    assert_eq!(
        misjudged(exam, &of_solution, None, style),
        [""; 0],
        "{sample}"
    );
    for (index, mistake) in exam.problem().examiner.mistakes().iter().enumerate() {
        let own = learns_each.then(|| learn_solution(exam, Some(index), style));
        let protocol = own.flatten().unwrap_or_else(|| of_solution.clone());
        let cases = misjudged(exam, &protocol, Some(index), style);
        assert_eq!(cases, [""; 0], "{}: {sample}", mistake.id);
    }
}

/// With an echo of the input, other words for ours, and commas.
fn translated(input: &str, answer: &str) -> String {
    let backwards = |word: &Captures| format!("x{}", word[0].chars().rev().join(""));
    let answer = regex!("[a-z]{2,}").replace_all(answer, backwards);
    let answer = regex!(r"([0-9A-Z]) ([0-9A-Z])").replace_all(&answer, "$1, $2");
    format!("Enter 2 lines:\nYou typed: {input}\nResult:\n{answer}Goodbye\n")
}

#[test]
fn every_topic_is_learned_in_other_words_and_no_mistake_is_then_accepted() {
    for topic in TOPICS.iter().map(|topic| topic.name) {
        assert_fair(topic, translated, [RING, "flip-cards"].contains(&topic));
    }
}

#[test]
fn an_answer_is_found_in_many_layouts_and_no_mistake_is_then_accepted() {
    fn each(answer: &str, sentence: fn(usize, &str) -> String) -> String {
        let items = (1..).zip(answer.split_whitespace());
        items.map(|(rank, item)| sentence(rank, item)).join("")
    }
    let styles: [(&str, Style); 6] = [
        (RING, |_, it| {
            each(it, |rank, who| format!("第{rank}个出列的是{who}号\n"))
        }),
        (RING, |_, it| {
            each(it, |rank, who| format!("{rank}\t{who:0>2}\t9\n"))
        }),
        (RING, |_, it| {
            format!("(n <= 30)\n{}END", each(it, |_, who| format!("{who}->")))
        }),
        ("flip-cards", |input, it| {
            format!("{input}up: {it}{} in all", it.len())
        }),
        ("radix-deck", |_, it| {
            regex!("[a-z ]+:").replace_all(it, "").into()
        }),
        ("topo-sort", |_, it| {
            regex!(" ([0-9])").replace_all(it, " C$1").into()
        }),
    ];
    for (topic, style) in styles {
        assert_fair(topic, style, topic == RING);
    }
}

/// A Josephus program whose menu entries each do the steps that are given as letters: `n`, `m` and
/// `p` read a part, and `!` prints the answer.
fn behind_menu(entries: &[&str], typed: &str) -> String {
    let mut words = VecDeque::from_iter(typed.split_whitespace());
    let (mut people, mut count, mut passwords) = ("0", "0", String::new());
    let titles = (1..)
        .zip(["create", "show", "set", "solve"])
        .take(entries.len());
    let menu = titles
        .map(|(key, title)| format!("[{key}] {title}\n"))
        .join("")
        + "[0] quit\n";
    let mut output = menu.clone();
    while let Some(Ok(key @ 1..)) = words.pop_front().map(str::parse::<usize>) {
        for step in entries.get(key - 1).unwrap_or(&"").chars() {
            let mut next = || words.pop_front().unwrap_or("0");
            match step {
                'n' => people = next(),
                'm' => count = next(),
                'p' => {
                    passwords = (0..people.parse().unwrap_or(0).min(99))
                        .map(|_| next())
                        .join(" ");
                }
                _ => output.extend(printed(
                    exam(RING),
                    &format!("{people} {count} {passwords}"),
                    None,
                )),
            }
        }
        output += &menu;
    }
    output
}

#[test]
fn the_way_through_a_menu_is_found() {
    let exam = exam(RING);
    for (entries, typed) in [
        (&["", "", "mnp!"][..], "3 / 20 / 7 / 3 1 7 2 4 7 4"),
        (&["nmp", "", "!"], "1 / 7 20 / 3 1 7 2 4 7 4 / 3"),
        (&["np", "", "m!"], "1 / 7 / 3 1 7 2 4 7 4 / 3 / 20"),
        (&["np", "", "m", "!"], "1 / 7 / 3 1 7 2 4 7 4 / 3 / 20 / 4"),
        (
            &["n", "p", "m", "!"],
            "1 / 7 / 2 / 3 1 7 2 4 7 4 / 3 / 20 / 4",
        ),
    ] {
        let protocol = learn(exam, &|typed| behind_menu(entries, typed));
        let learned = protocol.map(|it| it.typed(&exam.example().input).lines().join(" / "));
        assert_eq!(learned.as_deref(), Some(typed));
    }
}

#[test]
fn an_entry_that_only_prints_is_passed_over() {
    const MENU: &str = "a.help b.create c.show d.solve e.quit\n";
    let exam = exam(RING);
    let mut program = |typed: &str| {
        let (mut words, mut output) = (typed.split_whitespace(), MENU.to_owned());
        let (mut people, mut passwords) = (0, String::new());
        while let Some(key) = words.next() {
            if key == "b" {
                people = words.next().and_then(|it| it.parse().ok()).unwrap_or(0);
                passwords = words.by_ref().take(people).join(" ");
            } else if key == "d" {
                let count = words.next().unwrap_or_default();
                output.extend(printed(
                    exam,
                    &format!("{people} {count} {passwords}"),
                    None,
                ));
            } else if key == "e" {
                return Reply::Ended(output);
            }
            output += MENU;
        }
        Reply::Flooded(output + &MENU.repeat(99))
    };
    let protocol = exam.learn_from(&mut program).unwrap().unwrap();
    let typed = protocol.typed(&exam.example().input).lines().join(" / ");
    assert_eq!(typed, "b / 7 / 3 1 7 2 4 7 4 / d / 20 / e");
}

#[test]
fn a_program_with_an_unknown_mistake_is_learned_from_how_its_answers_start() {
    let exam = exam(RING);
    let style: Style = |_, answer| {
        let mut order = answer.split_whitespace().collect_vec();
        order.get_mut(3..).unwrap_or_default().reverse();
        order
            .iter()
            .map(|who| format!("No. {who} leaves\n"))
            .join("")
    };
    let protocol = learn_solution(exam, None, style).expect("it is learned");
    for case in short_cases(exam) {
        let is_accepted = protocol.accepts(case, &style("", &case.expected)).unwrap();
        assert_eq!(is_accepted, case.expected.split_whitespace().count() <= 4);
    }
}

#[test]
fn an_item_too_many_is_not_taken_for_other_text() {
    for form in ["V$0", "$0\n", "No. $0 leaves\n"] {
        let style = |answer: &str| {
            let one_more = format!("{} 1", answer.trim());
            format!("Order:\n{}", regex!("[0-9]+").replace_all(&one_more, form))
        };
        let exam = exam(RING);
        let protocol = learn(exam, &|it| {
            style(&printed(exam, it, None).unwrap_or_default())
        });
        let example = exam.example();
        let accepts = |it: Arc<Protocol>| it.accepts(example, &style(&example.expected)).unwrap();
        assert!(!protocol.is_some_and(accepts), "{form}");
    }
}

#[test]
fn an_echo_teaches_nothing() {
    for topic in [RING, "flip-cards", "radix-deck"] {
        let echo = |input: &str| format!("You typed: {}", input.replace('\n', "\nand: "));
        assert!(learn(exam(topic), &echo).is_none(), "{topic}");
    }
}
