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

pub(crate) fn split<'a>(text: &'a str) -> Vec<Token<'a>> {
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
    let mut tokens = Vec::new();
    let mut add = |found: &'a str| {
        tokens.push(Token {
            text: found,
            offset: found.as_ptr().addr() - text.as_ptr().addr(),
            kind: kind(found),
        });
    };
    for word in text.split_ascii_whitespace() {
        // A long answer is nearly all numbers or cards, and the pattern is slow to start.
        if word.bytes().all(|byte| byte.is_ascii_digit()) || is_card(word) {
            add(word);
        } else {
            let found = token.find_iter(word).map(|it| it.as_str());
            found
                .filter(|it| !it.starts_with("\x1B["))
                .for_each(&mut add);
        }
    }
    tokens
}

fn is_card(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [suit, rank] if b"SHDC".contains(suit) && b"23456789TJQKA".contains(rank)
    ) || ["BJ", "RJ"].contains(&text)
}

fn kind(text: &str) -> Kind {
    // A prompt in an encoding that we do not know is still a word.
    let is_parting = |c: char| c.is_alphabetic() || ":：?？\u{FFFD}".contains(c);
    if is_card(text) || text.ends_with(|c: char| c.is_numeric() && !c.is_alphabetic()) {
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
