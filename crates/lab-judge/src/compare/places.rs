//! Finds the places in an output where an answer could be, among other text.

use std::ops::Range;

use itertools::Itertools;

use super::tokens::{self, Kind, Token};

/// A sequence of tokens with the shape of an answer: the same words, with a number or card wherever
/// the answer has one.
#[derive(Debug)]
pub(crate) struct Place<'a> {
    /// Whether the tokens are exactly the right answer.
    pub(crate) is_right: bool,
    /// Whether only punctuation follows it.
    pub(crate) is_last: bool,
    /// The text on each side, as far as the nearest word. Numbers and cards are left blank.
    pub(crate) surroundings: [Vec<&'a str>; 2],
}

impl Place<'_> {
    pub(crate) fn is_whole_output(&self) -> bool {
        self.surroundings.iter().all(Vec::is_empty)
    }
}

/// How many numbers or cards `text` has, if it has nothing else.
pub(crate) fn bare_length(text: &str) -> Option<usize> {
    let tokens = tokens::split(text);
    let is_bare = tokens.iter().all(|token| token.kind == Kind::Datum);
    is_bare.then_some(tokens.len())
}

/// The places in `output` that have the shape of `answer`, in order.
pub(crate) fn places<'a>(answer: &str, output: &'a str) -> Vec<Place<'a>> {
    let (wanted, printed) = (tokens::split(answer), tokens::split(output));
    let has_shape = |run: &Range<usize>| {
        let mut pairs = wanted.iter().zip(&printed[run.clone()]);
        pairs.all(|(a, b)| a.is_like(b)) && tokens::stray(&printed, run.clone()).is_none()
    };
    let place = |run: Range<usize>| Place {
        is_right: printed[run.clone()] == wanted,
        is_last: printed[run.end..].iter().all(|it| it.kind == Kind::Other),
        surroundings: [
            up_to_a_word(printed[..run.start].iter().rev()),
            up_to_a_word(printed[run.end..].iter()),
        ],
    };
    let runs = (wanted.len()..=printed.len()).map(|end| end - wanted.len()..end);
    runs.filter(has_shape).map(place).collect()
}

fn up_to_a_word<'a, 'b: 'a>(tokens: impl Iterator<Item = &'a Token<'b>>) -> Vec<&'b str> {
    let is_word = |token: &Token| token.kind == Kind::Parting && !":：?？".contains(token.text);
    let near = tokens.take_while_inclusive(|token| !is_word(token));
    near.map(|token| match token.kind {
        Kind::Datum => "",
        _ => token.text,
    })
    .collect()
}
