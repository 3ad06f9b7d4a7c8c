//! Splits an output into clauses: some words, and the numbers or cards that follow them.

use std::ops::Range;

use super::notation::Notation;
use crate::compare::tokens::{Kind, Token};

/// Only the end of a clause identifies it, since any number of prompts may be joined to its start.
const LONGEST_WORDS: usize = 24;

/// Ends the words of a clause that starts at a colon after a number, as in `person 3: 7`.
const AFTER_A_NUMBER: &str = "#:";

/// A number, a card, a date, or whatever else answers are made of.
#[derive(Debug, Clone, Copy)]
pub(super) struct Datum<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
    /// How many line breaks there are between its clause's words and itself.
    pub(super) line: usize,
}

#[derive(Debug, Default)]
pub(super) struct Clause<'a> {
    /// In lower case, with no punctuation except a closing colon.
    pub(super) words: String,
    /// Where the words are.
    pub(super) place: Range<usize>,
    pub(super) data: Vec<Datum<'a>>,
    /// Whether it starts on the line on which the clause before it ends.
    pub(super) is_on_same_line: bool,
    /// Whether a dash follows the words, which stands for an empty list.
    pub(super) has_dash: bool,
}

impl Notation {
    /// Whether the clauses of `answer` keep all that it says.
    pub(super) fn can_express(&self, answer: &str) -> bool {
        let is_whole = |clause: &Clause| clause.words.chars().count() <= LONGEST_WORDS;
        self.fits(answer) && self.clauses(answer).iter().all(is_whole)
    }

    /// The clauses of `text`. The first has no words.
    pub(super) fn clauses<'a>(&self, text: &'a str) -> Vec<Clause<'a>> {
        let mut all = Vec::new();
        let mut clause = Clause::default();
        let (mut end, mut line, mut is_closed) = (0, 0, true);
        for token in self.tokens(text) {
            let breaks = text[end..token.offset].matches('\n').count();
            (end, line) = (token.offset + token.text.len(), line + breaks);
            let is_colon = matches!(token.text, ":" | "：");
            let is_stop = matches!(token.text, "?" | "？" | "!" | "！" | "。");
            let is_word = token.kind == Kind::Parting && !is_colon && !is_stop;
            let has_data = !clause.data.is_empty();
            if (is_word && (has_data || is_closed || line > 0)) || (is_colon && has_data) {
                let stem = clause.words.trim_end_matches(AFTER_A_NUMBER);
                let next = Clause {
                    words: match is_colon {
                        true => format!("{stem}{AFTER_A_NUMBER}"),
                        false => String::new(),
                    },
                    place: token.offset..end,
                    is_on_same_line: line == clause.data.last().map_or(0, |it| it.line),
                    ..Clause::default()
                };
                all.push(std::mem::replace(&mut clause, next));
                (line, is_closed) = (0, is_colon);
            }
            if token.kind == Kind::Datum {
                let Token { text, offset, .. } = token;
                clause.data.push(Datum { text, offset, line });
            } else if is_word {
                clause.add_word(token);
            } else if is_colon && !is_closed {
                clause.words.push(':');
            }
            is_closed |= is_colon || is_stop;
            if token.text == "-" && !has_data && line == 0 {
                match self.needs_dashes {
                    true => clause.add_word(token),
                    false => clause.has_dash = true,
                }
            }
        }
        all.push(clause);
        all
    }
}

impl Datum<'_> {
    pub(super) fn place(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }
}

impl Clause<'_> {
    /// Its words without their closing colon.
    pub(super) fn label(&self) -> &str {
        self.words.trim_end_matches(['#', ':'])
    }

    /// Whether it has words, with no datum after them on their line.
    pub(super) fn stands_alone(&self) -> bool {
        !self.label().is_empty() && self.data.first().is_none_or(|it| it.line > 0)
    }

    fn add_word(&mut self, word: Token) {
        if !self.words.is_empty() {
            self.words.push(' ');
        }
        self.words += &word.text.to_lowercase();
        if let Some((start, _)) = self.words.char_indices().nth_back(LONGEST_WORDS) {
            self.words.drain(..start);
        }
        self.place.end = word.offset + word.text.len();
    }
}
