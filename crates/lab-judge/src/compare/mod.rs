//! Comparing what a program printed with what it should have.

mod difference;
mod lines;
mod places;
mod tokens;

use std::borrow::Cow;

use itertools::Itertools;

use crate::regex;

pub use difference::{Difference, first_difference};
pub use lines::{Change, diff};
pub(crate) use places::{Place, bare_length, places};

/// Each place where an answer might start can cost a search through the whole output.
const MOST_STARTS: usize = 20;

/// How near an output comes to the one expected. The nearest is the greatest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The expected items are not there as one run.
    Different,
    /// They are, with other spacing or amid other text.
    Presentation,
    /// The same but for line ends, a BOM, trailing spaces and closing blank lines.
    Same,
}

/// How near `actual` comes to `expected`.
pub fn compare(expected: &str, actual: &str) -> Likeness {
    if expected == actual || tidy(expected) == tidy(actual) {
        return Likeness::Same;
    }
    let (expected, actual) = (tokens::split(expected), tokens::split(actual));
    let is_run_at = |start: usize| {
        let end = start + expected.len();
        actual.get(start..end) == Some(&expected) && tokens::stray(&actual, start..end).is_none()
    };
    // An empty run would match everywhere, and each place would cost a search.
    let first = if expected.is_empty() { actual.len() } else { 0 };
    if (first..=actual.len()).any(is_run_at) {
        Likeness::Presentation
    } else {
        Likeness::Different
    }
}

/// Whether the expected items stand in order in `actual`, with no other number or card among them.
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

/// `text` without what never matters.
pub(crate) fn tidy(text: &str) -> String {
    let text = with_plain_line_ends(text.trim_start_matches('\u{FEFF}'));
    text.trim_end().lines().map(str::trim_end).join("\n")
}

/// `text` with LF line ends and no closing Ctrl-Z. Windows turns a printed CRLF into CR CR LF.
pub(crate) fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    regex!(r"\r+\n|\r").replace_all(text.trim_end_matches('\x1A'), "\n")
}
