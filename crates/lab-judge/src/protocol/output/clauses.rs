//! Splits an output into clauses: some words, and the numbers or cards that follow them.

use std::ops::Range;

use crate::compare::tokens::{self, Kind, Token};

/// Only the end of a clause identifies it, since any number of prompts may be joined to its start.
const LONGEST_WORDS: usize = 24;

/// Ends the words of a clause that starts at a colon after a number, as in `person 3: 7`.
const AFTER_A_NUMBER: &str = "#:";

/// What a problem's answers have as data, besides numbers and dates.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Notation {
    /// Without cards, `C3` is a letter and a number, as `V3` is.
    has_cards: bool,
    /// Single letters, such as the rank `K`.
    has_letters: bool,
    /// Signs that mean something, as in an expression or a maze.
    has_symbols: bool,
}

/// A number, a card or a date.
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
    pub(super) fn of<'a>(answers: impl Iterator<Item = &'a str>) -> Notation {
        let mut notation = Notation::default();
        for token in answers.flat_map(tokens::split) {
            notation.has_cards |= is_card(&token);
            notation.has_letters |= is_letter(&token);
            notation.has_symbols |= token.kind == Kind::Other && !",=-".contains(token.text);
        }
        notation
    }

    /// Whether the clauses of `answer` keep all that it says.
    pub(super) fn can_express(self, answer: &str) -> bool {
        let is_whole = |clause: &Clause| clause.words.chars().count() <= LONGEST_WORDS;
        (self.has_symbols || !Notation::of([answer].into_iter()).has_symbols)
            && self.clauses(answer).iter().all(is_whole)
    }

    /// The clauses of `text`. The first has no words.
    pub(super) fn clauses(self, text: &str) -> Vec<Clause<'_>> {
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
            clause.has_dash |= token.text == "-" && !has_data && line == 0;
        }
        all.push(clause);
        all
    }

    fn tokens(self, text: &str) -> impl Iterator<Item = Token<'_>> {
        tokens::split(text).into_iter().flat_map(move |mut token| {
            let mut number = None;
            if !self.has_cards && is_card(&token) {
                if token.text.ends_with(|c: char| c.is_ascii_digit()) {
                    number = Some(Token {
                        text: &token.text[1..],
                        offset: token.offset + 1,
                        ..token
                    });
                    token.text = &token.text[..1];
                }
                token.kind = Kind::Parting;
            }
            if (self.has_letters && is_letter(&token))
                || (self.has_symbols && token.kind == Kind::Other)
            {
                token.kind = Kind::Datum;
            }
            if is_entry_number(text, &token) {
                token.kind = Kind::Other;
            }
            std::iter::once(token).chain(number)
        })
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

fn is_card(token: &Token) -> bool {
    token.kind == Kind::Datum && token.text.starts_with(|c: char| c.is_ascii_uppercase())
}

fn is_letter(token: &Token) -> bool {
    matches!(token.text.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Whether `token` numbers an entry, as in `1.Start`. A menu often follows the answer directly.
fn is_entry_number(text: &str, token: &Token) -> bool {
    let rest = text[token.offset + token.text.len()..].strip_prefix(['.', '．']);
    token.kind == Kind::Datum && rest.is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
