//! Finds the message with which a program refuses an input, whatever its wording.

use std::collections::HashSet;

use itertools::Itertools;
use lab_course::shorten;
use lab_kit::{Text, text};

use crate::{Attempt, regex};

/// A refusal comes early in the output, and may be repeated forever.
const SEARCHED_BYTES: usize = 8 << 10;

const LONGEST_QUOTE: usize = 60;

/// This many runs show that a phrase is normally printed just once.
const LEAST_PASSES: usize = 4;

/// What a failed run says, and the program says in none of the `others` that it passes, in words
/// that fit after "it". `None` also if it passes none.
pub(super) fn message(failure: &Attempt, others: &[&Attempt]) -> Option<Text<String>> {
    let passes = others.iter().copied().filter(|made| made.has_right_logic());
    let passes = passes.collect_vec();
    if failure.has_right_logic() || passes.is_empty() {
        return None;
    }
    let mut usual: HashSet<&str> = HashSet::new();
    for attempt in passes.iter().chain([&failure]) {
        usual.extend(words(&attempt.question.input).chain(words(&attempt.question.expected)));
    }
    let own = |phrase: &&str| words(phrase).any(|it| !usual.contains(it) && it.len() > 2);
    let times = |made: &Attempt, phrase| phrases(made).filter(|it| *it == phrase).count();
    // Some programs refuse a value just by asking for it again.
    let is_whole = |made: &&&Attempt| made.run.stdout.len() <= SEARCHED_BYTES;
    let whole = passes.iter().filter(is_whole).collect_vec();
    let repeated = phrases(failure).filter(own).duplicates().find(|phrase| {
        whole.len() >= LEAST_PASSES && whole.iter().all(|made| times(made, *phrase) == 1)
    });
    usual.extend(passes.iter().flat_map(|made| words(&made.run.stdout)));
    let is_new = |word: &str| !usual.contains(word) && word.len() > 2;
    if let Some(phrase) = phrases(failure).find(|phrase| words(phrase).any(is_new)) {
        let said = shorten(phrase, LONGEST_QUOTE);
        return Some(text!("prints \"{said}\"", "输出了“{said}”").to_strings());
    }
    let said = shorten(repeated?, LONGEST_QUOTE);
    Some(text!("prints \"{said}\" again", "再次输出了“{said}”").to_strings())
}

/// A prompt ends with a colon, and often has no line break after it.
fn phrases(attempt: &Attempt) -> impl Iterator<Item = &str> {
    let is_end = |c: char| c.is_control() || ":：".contains(c);
    start(&attempt.run.stdout).split(is_end).map(str::trim)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let found = regex!(r"[^\W\d_]+").find_iter(start(text));
    found.map(|word| word.as_str())
}

/// The part of a text that is searched. It does not end with half of a word.
fn start(text: &str) -> &str {
    if text.len() <= SEARCHED_BYTES {
        return text;
    }
    let start = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
    start.trim_end_matches(char::is_alphabetic)
}
