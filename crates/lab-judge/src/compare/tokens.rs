//! Splits an output into numbers, cards, words and punctuation, ignoring its spacing.

use std::ops::Range;

use crate::regex;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) offset: usize,
    pub(crate) kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A number, a card or a date, which could be part of an answer.
    Datum,
    /// A word, a colon or a question mark, which separates an answer from other data.
    Parting,
    /// Any other punctuation or symbol.
    Other,
}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Token<'_> {
    /// Whether the two are the same, or are both data.
    pub(crate) fn is_like(&self, other: &Token) -> bool {
        self == other || [self.kind, other.kind] == [Kind::Datum; 2]
    }
}

pub(crate) fn split(text: &str) -> Vec<Token<'_>> {
    let token = regex!(
        r"(?x)
          \x1B\[ [0-9;?]* [A-Za-z]                       # A colour, which is left out.
        | (?-u:\b) (?: [SHDC][2-9TJQKA] | [BR]J ) (?-u:\b)
        | [0-9]{4} - [0-9]{2} - [0-9]{2} (?-u:\b)        # A date.
        | --+                                            # A rule, which is no minus sign.
        | (?: (?-u:\B) - )? \d+ (?: \.\d+ )?
        | [A-Za-z]+
        | [^\W\d_A-Za-z]+
        | \S"
    );
    let found = token.find_iter(text);
    found
        .filter(|found| !found.as_str().starts_with("\x1B["))
        .map(|found| Token {
            text: found.as_str(),
            offset: found.start(),
            kind: kind(found.as_str()),
        })
        .collect()
}

fn kind(text: &str) -> Kind {
    let is_card = matches!(
        text.as_bytes(),
        [b'S' | b'H' | b'D' | b'C', b'T' | b'J' | b'Q' | b'K' | b'A'] | [b'B' | b'R', b'J']
    );
    // A prompt in an encoding that we do not know is still a word.
    let is_parting = |c: char| c.is_alphabetic() || ":：?？\u{FFFD}".contains(c);
    if is_card || text.ends_with(|c: char| c.is_numeric() && !c.is_alphabetic()) {
        Kind::Datum
    } else if text.starts_with(is_parting) {
        Kind::Parting
    } else {
        Kind::Other
    }
}

/// A number or card next to `run`, with no word, colon or question mark in between.
pub(crate) fn stray<'a>(tokens: &[Token<'a>], run: Range<usize>) -> Option<Token<'a>> {
    let counts = |token: &&Token| token.kind != Kind::Other;
    let before = tokens[..run.start].iter().rfind(counts);
    let after = tokens[run.end..].iter().find(counts);
    let mut neighbours = before.into_iter().chain(after);
    neighbours.find(|token| token.kind == Kind::Datum).copied()
}
