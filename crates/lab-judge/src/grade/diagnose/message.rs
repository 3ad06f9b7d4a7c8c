//! Finds the message with which a program refuses an input, whatever its wording.

use std::collections::HashSet;

use lab_course::shorten;

use crate::{Attempt, regex};

/// A refusal comes early in the output, and may be repeated forever.
const SEARCHED_BYTES: usize = 8 << 10;

const LONGEST_QUOTE: usize = 60;

/// The first phrase of a failed run that has a word which the program prints in none of the
/// `others` that it passes. `None` also if it passes none.
pub(super) fn message(failure: &Attempt, others: &[&Attempt]) -> Option<String> {
    let passes = others.iter().filter(|made| made.verdict.is_right());
    let mut usual: HashSet<&str> = HashSet::new();
    for attempt in passes.clone().chain([&failure]) {
        usual.extend(words(&attempt.question.input).chain(words(&attempt.question.expected)));
    }
    usual.extend(passes.clone().flat_map(|made| words(&made.run.stdout)));
    if failure.verdict.is_right() || passes.count() == 0 {
        return None;
    }
    // A prompt ends with a colon, and often has no line break after it.
    let mut phrases =
        start(&failure.run.stdout).split(|c: char| c.is_control() || ":：".contains(c));
    let is_new = |word: &str| !usual.contains(word) && word.len() > 2;
    let phrase = phrases.find(|phrase| words(phrase).any(is_new))?;
    Some(shorten(phrase.trim(), LONGEST_QUOTE))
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
