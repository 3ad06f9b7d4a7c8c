//! Comparing what a program printed with what it should have.

mod difference;
mod lines;
mod tokens;

use std::borrow::Cow;

use itertools::Itertools;

use crate::source::code::regex;

pub use difference::{Difference, first_difference};
pub use lines::{Change, diff};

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
    if (0..=actual.len()).any(is_run_at) {
        Likeness::Presentation
    } else {
        Likeness::Different
    }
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
