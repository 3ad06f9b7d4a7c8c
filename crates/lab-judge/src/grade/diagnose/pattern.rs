//! Finds what all the wrong answers have in common, such as a missing last item.
//!
//! This needs no further runs, so it also works for a problem that has only its given cases.

use itertools::Itertools;
use lab_kit::{Text, text};

use crate::compare::tokens::{self, Kind};
use crate::{Attempt, Verdict};

/// Fewer wrong answers than this may well have something in common by chance.
const LEAST_ANSWERS: usize = 3;

/// "Only the last item" or "in reverse" says nothing about a shorter answer.
const LEAST_ITEMS: usize = 3;

/// More lines than this are a list, and have no meaning of their own.
const MOST_LINES: usize = 6;

/// A right answer and a wrong one.
struct Pair<'a> {
    right: &'a str,
    wrong: &'a str,
}

/// Describes how the wrong answers among `attempts` differ from the right ones, if they all differ
/// in the same way.
pub(super) fn find<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Option<Text<String>> {
    let wrong = attempts.filter(|it| it.verdict == Verdict::WrongAnswer && !it.has_right_logic());
    let answers = wrong.map(|made| (printed_part(made), made.answer()));
    let answers = answers.unique().collect_vec();
    let pairs = answers.iter().map(|(right, wrong)| Pair { right, wrong });
    describe(&pairs.collect_vec())
}

/// The right answer, without the lines that the program never prints.
fn printed_part(attempt: &Attempt) -> String {
    let is_printed = |line: &&str| !(attempt.found.as_ref()).is_some_and(|it| it.never_has(line));
    attempt
        .question
        .expected
        .lines()
        .filter(is_printed)
        .join("\n")
}

fn describe(pairs: &[Pair]) -> Option<Text<String>> {
    if pairs.len() < LEAST_ANSWERS {
        return None;
    }
    let sentence = |Text { en, zh }: Text<String>| {
        text!(
            "In every wrong answer that was found, {en}.",
            "在找到的每个错误答案中，{zh}。"
        )
        .to_strings()
    };
    let Some((line, parts)) = only_wrong_line(pairs) else {
        return of_items(pairs).map(sentence);
    };
    let Text { en, zh } = line;
    let words = match of_items(&parts) {
        Some(Text {
            en: how,
            zh: how_zh,
        }) => text!("only {en} is wrong: {how}", "只有{zh}不对：{how_zh}").to_strings(),
        None => text!("only {en} is wrong", "只有{zh}不对").to_strings(),
    };
    Some(sentence(words))
}

/// The name of the one line that is wrong in every pair, and those lines.
fn only_wrong_line<'a>(pairs: &[Pair<'a>]) -> Option<(Text<String>, Vec<Pair<'a>>)> {
    let mut found = Vec::new();
    for pair in pairs {
        let [right, wrong] = [pair.right, pair.wrong].map(|it| it.trim_end().lines().collect_vec());
        if right.len() != wrong.len() || !(2..=MOST_LINES).contains(&right.len()) {
            return None;
        }
        let different = (0..right.len()).filter(|&at| items(right[at]) != items(wrong[at]));
        let at = different.exactly_one().ok()?;
        let (right, wrong, number) = (right[at], wrong[at], at + 1);
        found.push(match (right.split_once(':'), wrong.split_once(':')) {
            (Some((label, right)), Some((same, wrong))) if label == same => (
                text!("the line \"{label}:\"", "“{label}:”这一行").to_strings(),
                Pair { right, wrong },
            ),
            _ => (
                text!("line {number}", "第 {number} 行").to_strings(),
                Pair { right, wrong },
            ),
        });
    }
    let (names, lines): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    Some((names.into_iter().all_equal_value().ok()?, lines))
}

fn of_items(pairs: &[Pair]) -> Option<Text<String>> {
    let lists = pairs.iter().map(|it| (items(it.right), items(it.wrong)));
    let lists = lists.collect_vec();
    let always = |test: Test| lists.iter().all(|(right, wrong)| test(right, wrong));
    let long = lists.iter().filter(|(right, _)| right.len() >= LEAST_ITEMS);
    if let Some(excess) = excess(&lists) {
        let by = excess.unsigned_abs();
        return Some(match excess > 0 {
            true => text!("each number is too large by {by}", "每个数都大了 {by}").to_strings(),
            false => text!("each number is too small by {by}", "每个数都小了 {by}").to_strings(),
        });
    }
    if long.count() < LEAST_ANSWERS {
        return None;
    }
    let (words, _) = PATTERNS.iter().find(|(_, test)| always(*test))?;
    Some(words.to_strings())
}

/// Takes the right items and the wrong ones.
type Test = fn(&[&str], &[&str]) -> bool;

/// The most exact come first.
const PATTERNS: [(Text, Test); 8] = [
    (
        Text::new("only the last item is missing", "只少了最后一项"),
        |right, wrong| right.split_last().is_some_and(|(_, rest)| rest == wrong),
    ),
    (
        Text::new("only the first item is missing", "只少了第一项"),
        |right, wrong| right.get(1..) == Some(wrong),
    ),
    (
        Text::new(
            "the items that are printed are right, but the rest are missing",
            "已输出的各项都对，但后面的没有输出",
        ),
        |right, wrong| !wrong.is_empty() && wrong.len() < right.len() && right.starts_with(wrong),
    ),
    (
        Text::new(
            "the right items come first, but more follow them",
            "前面的各项都对，但后面还有多余的输出",
        ),
        |right, wrong| wrong.len() > right.len() && wrong.starts_with(right),
    ),
    (
        Text::new("only the last item is wrong", "只有最后一项不对"),
        |right, wrong| differences(right, wrong) == Some(vec![right.len().saturating_sub(1)]),
    ),
    (
        Text::new("only the first item is wrong", "只有第一项不对"),
        |right, wrong| differences(right, wrong) == Some(vec![0]),
    ),
    (
        Text::new("the items are in reverse order", "各项的次序正好相反"),
        |right, wrong| right != wrong && right.iter().rev().eq(wrong),
    ),
    (
        Text::new(
            "some item is printed twice, although the right answer has it only once",
            "都有某一项输出了不止一次，而它在正确答案中只出现一次",
        ),
        |right, wrong| {
            let is_single = |item: &&str| right.iter().filter(|it| *it == item).count() == 1;
            wrong.len() <= right.len() + 1 && wrong.iter().duplicates().any(is_single)
        },
    ),
];

/// Where two lists of the same length differ.
fn differences(right: &[&str], wrong: &[&str]) -> Option<Vec<usize>> {
    let places = right.iter().zip(wrong).positions(|(a, b)| a != b);
    (right.len() == wrong.len()).then(|| places.collect())
}

/// By how much every printed number exceeds the right one, if that is always the same.
fn excess(lists: &[(Vec<&str>, Vec<&str>)]) -> Option<i64> {
    let mut all = Vec::new();
    for (right, wrong) in lists {
        if right.len() != wrong.len() {
            return None;
        }
        for (right, wrong) in right.iter().zip(wrong) {
            match (right.parse::<i64>(), wrong.parse::<i64>()) {
                (Ok(right), Ok(wrong)) => all.push((right, wrong.checked_sub(right)?)),
                _ if right == wrong => {}
                _ => return None,
            }
        }
    }
    let excess = all
        .iter()
        .map(|&(_, excess)| excess)
        .all_equal_value()
        .ok()?;
    let numbers = all.iter().map(|&(right, _)| right).unique();
    (excess != 0 && numbers.count() >= LEAST_ANSWERS).then_some(excess)
}

/// The numbers, cards and words of an answer.
fn items(answer: &str) -> Vec<&str> {
    let tokens = tokens::split(answer).into_iter();
    let items = tokens.filter(|it| it.kind != Kind::Other && it.text != ":");
    items.map(|it| it.text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is said if each of three right answers is turned into a wrong one by `spoil`.
    fn said(rights: [&str; 3], spoil: impl Fn(&str) -> String) -> Option<String> {
        let wrongs = rights.map(spoil);
        let pairs = rights.iter().zip(&wrongs);
        let pairs = pairs.map(|(right, wrong)| Pair { right, wrong });
        let sentence = describe(&pairs.collect_vec())?.en;
        Some(sentence.split_once(", ")?.1.to_owned())
    }

    #[test]
    fn a_difference_is_described_only_if_every_answer_has_it() {
        let lists = ["3 1 2", "2 4 1 3", "4 5 1 3 2"];
        let on_lists = |spoil: fn(&str) -> String| said(lists, spoil).unwrap_or_default();
        assert_eq!(
            on_lists(|it| it[..it.len() - 2].to_owned()),
            "only the last item is missing."
        );
        assert_eq!(
            on_lists(|it| it.chars().rev().collect()),
            "the items are in reverse order."
        );
        assert!(on_lists(|it| format!("{it} 0")).contains("more follow"));
        assert!(on_lists(|it| it.replace('2', "1")).contains("printed twice"));
        assert_eq!(on_lists(|it| it.replace('3', "9")), "");
    }

    #[test]
    fn one_wrong_line_is_named_by_its_label() {
        let answers = [
            "plays: 3\nhand: 1",
            "plays: 5\nhand: 2",
            "plays: 8\nhand: 1",
        ];
        let one_more = |it: &str| it.replace('3', "4").replace('5', "6").replace('8', "9");
        assert_eq!(
            said(answers, one_more).unwrap(),
            "only the line \"plays:\" is wrong: each number is too large by 1."
        );
        assert_eq!(said(answers, |it| it.replace(['3', '2', '8'], "0")), None);
    }
}
