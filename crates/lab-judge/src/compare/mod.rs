//! Compares a program's output with the expected output.

mod difference;
mod lines;
pub(crate) mod tokens;

use std::borrow::Cow;
use std::collections::BTreeSet;

use itertools::Itertools;

use crate::regex;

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
    let [wanted, printed] = [expected, actual].map(|text| {
        let numbers = regex!("[0-9]+").find_iter(text);
        numbers.map(|it| it.as_str()).collect_vec()
    });
    let (digits, all_digits) = (wanted.concat(), printed.concat());
    let Some(start) = all_digits.rfind(&digits) else {
        return false;
    };
    // Where each number ends among the digits. The program's must be only some of ours.
    let ends = |numbers: &[&str], mut end: usize| {
        BTreeSet::from_iter([end].into_iter().chain(numbers.iter().map(|number| {
            end += number.len();
            end
        })))
    };
    let (ours, end) = (ends(&wanted, start), start + digits.len());
    let theirs = BTreeSet::from_iter(ends(&printed, 0).range(start..=end).copied());
    theirs.contains(&start)
        && theirs.contains(&end)
        && theirs.len() < ours.len()
        && theirs.is_subset(&ours)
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
