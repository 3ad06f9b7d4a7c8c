//! Compares a program's output with the expected output.

mod difference;
mod lines;
pub(crate) mod tokens;

use std::borrow::Cow;
use std::collections::BTreeSet;

use itertools::Itertools;

use crate::regex;
use crate::source::code::without_spaces;

pub use difference::{Difference, first_difference};
pub use lines::{Change, diff};

/// Each place where an answer might start can cost a search through the whole output.
const MOST_STARTS: usize = 20;

/// How close an output is to the expected one. A closer match compares as greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The expected items do not appear as one unbroken sequence.
    Different,
    /// The expected items appear, but with different spacing or surrounded by other text.
    Presentation,
    /// The same, except for line endings, a BOM, trailing spaces and blank lines at the end.
    Same,
}

/// How close `actual` is to `expected`.
pub fn compare(expected: &str, actual: &str) -> Likeness {
    if expected == actual || tidy(expected) == tidy(actual) {
        return Likeness::Same;
    }
    // Most wrong outputs are told by this alone, which needs far less memory than their tokens.
    let has_colours = expected.contains('\x1B') || actual.contains('\x1B');
    if !has_colours && !without_spaces(actual).contains(&without_spaces(expected)) {
        return Likeness::Different;
    }
    let (expected, actual) = (tokens::split(expected), tokens::split(actual));
    let is_run_at = |start: usize| {
        let end = start + expected.len();
        actual.get(start..end) == Some(&expected) && tokens::stray(&actual, start..end).is_none()
    };
    // An empty sequence would match everywhere, and each match would cost a search.
    let first = if expected.is_empty() { actual.len() } else { 0 };
    if (first..=actual.len()).any(is_run_at) {
        Likeness::Presentation
    } else {
        Likeness::Different
    }
}

/// Whether the expected items appear in order in `actual`, with no other number or card between
/// them.
pub(crate) fn is_among_words(expected: &str, actual: &str) -> bool {
    let (expected, actual) = (tokens::split(expected), tokens::split(actual));
    let starts_at = |start: usize| {
        let mut rest = actual[start..].iter();
        expected.iter().all(|wanted| {
            rest.find(|token| *token == wanted || token.kind == tokens::Kind::Datum) == Some(wanted)
        })
    };
    let starts = actual
        .iter()
        .positions(|token| Some(token) == expected.first());
    starts.take(MOST_STARTS).any(starts_at)
}

/// Whether `actual` has the expected numbers, but with no space between some of them, as `%3d`
/// prints numbers of three digits.
pub(crate) fn is_run_together(expected: &str, actual: &str) -> bool {
    let [digits, all_digits] = [expected, actual].map(|text| String::from_iter(numbers(text)));
    let Some(start) = all_digits.rfind(&digits) else {
        return false;
    };
    // Where each number ends among the digits. The program's must be only some of ours.
    let ends = |text: &str, mut end: usize| {
        BTreeSet::from_iter([end].into_iter().chain(numbers(text).map(|number| {
            end += number.len();
            end
        })))
    };
    let (ours, end) = (ends(expected, start), start + digits.len());
    let theirs = BTreeSet::from_iter(ends(actual, 0).range(start..=end).copied());
    theirs.contains(&start)
        && theirs.contains(&end)
        && theirs.len() < ours.len()
        && theirs.is_subset(&ours)
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_ascii_digit());
    parts.filter(|it| !it.is_empty())
}

/// `text` without the differences that [`Likeness::Same`] ignores.
pub(crate) fn tidy(text: &str) -> String {
    let text = with_plain_line_ends(text.trim_start_matches('\u{FEFF}'));
    text.trim_end().lines().map(str::trim_end).join("\n")
}

/// `text` with LF line ends and no closing Ctrl-Z. Windows turns a printed CRLF into CR CR LF.
pub(crate) fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    regex!(r"\r+\n|\r").replace_all(text.trim_end_matches('\x1A'), "\n")
}
