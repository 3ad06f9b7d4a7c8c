//! Decides which tokens of an output are data. That depends on what a problem's answers are made of.

use std::collections::BTreeSet;

use itertools::{Either, Itertools};
use lab_course::DataFiles;

use crate::compare::tokens::{self, Kind, Token};

/// Data words with more different letters than this may have any other letter of the same script.
const SMALL_ALPHABET: usize = 8;

/// A label or two may be in a data file by chance.
const FEWEST_NAMES: usize = 4;

/// What a problem's answers have as data, besides numbers.
#[derive(Debug, Clone, Default)]
pub(super) struct Notation {
    /// Without cards, `C3` is a letter and a number, as `V3` is.
    has_cards: bool,
    /// Without dates, `1014-88-89` is three numbers with dashes between them.
    has_dates: bool,
    /// Single letters, such as the rank `K`.
    has_letters: bool,
    /// Signs that mean something, as in an expression or a maze.
    has_symbols: bool,
    /// Without numbers such as the code `011`, `07` is just 7 in a wider column.
    has_leading_zeros: bool,
    /// The words of the problem's data files, if its answers use them as names.
    names: BTreeSet<String>,
    /// The letters of words that are data, such as names. Empty if words are only labels.
    alphabet: BTreeSet<char>,
    /// Words of that alphabet which are no data: labels, and one program's prompts.
    pub(super) other_words: BTreeSet<String>,
    /// Whether the dash for an empty list must be printed.
    pub(super) needs_dashes: bool,
}

impl Notation {
    pub(super) fn of(answers: &[&str]) -> Notation {
        let mut notation = Notation::default();
        // An arrow only separates items, as a comma does.
        let parts = answers.iter().flat_map(|it| it.split("->"));
        for token in parts.flat_map(tokens::split) {
            notation.has_cards |= is_card(&token);
            notation.has_dates |= is_date(&token);
            notation.has_letters |= is_letter(&token);
            notation.has_symbols |= token.kind == Kind::Other && !",=-".contains(token.text);
            notation.has_leading_zeros |= leading_zeros(&token) > 0;
        }
        notation
    }

    /// Makes data of the words in `files`, if the `answers` have several of them. The names that no
    /// probe shows are then known too, and no other word is mistaken for one.
    pub(super) fn take_names_from(&mut self, files: &DataFiles, answers: &[&str]) {
        let texts = files
            .given
            .values()
            .map(|bytes| String::from_utf8_lossy(bytes));
        let texts = texts.collect_vec();
        let names = BTreeSet::from_iter(texts.iter().flat_map(|it| words(it)));
        let used = answers.iter().flat_map(|it| words(it)).unique();
        if used.filter(|it| names.contains(it)).count() >= FEWEST_NAMES {
            self.names = names.into_iter().map(str::to_owned).collect();
        }
    }

    /// Makes data of the words in `answers`, except those that most answers have before a colon.
    pub(super) fn take_words_as_data(&mut self, answers: &[&str]) {
        let words = answers.iter().flat_map(|it| words(it)).unique();
        for word in words {
            let labels = [":", "：", "=", " ="].map(|sign| format!("{word}{sign}"));
            let has_label = |answer: &&&str| labels.iter().any(|it| answer.contains(it));
            if 2 * answers.iter().filter(has_label).count() > answers.len() {
                self.other_words.insert(word.to_owned());
            } else {
                self.alphabet.extend(word.chars());
            }
        }
    }

    /// The words of `text` that count as data.
    pub(super) fn data_words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        if self.alphabet.is_empty() {
            return Vec::new();
        }
        words(text).filter(|it| self.is_data_word(it)).collect()
    }

    /// Whether nothing that `answer` says is lost in this notation.
    pub(super) fn fits(&self, answer: &str) -> bool {
        let needed = Notation::of(&[answer]);
        self.has_symbols >= needed.has_symbols
            && self.has_dates >= needed.has_dates
            && self.has_leading_zeros >= needed.has_leading_zeros
    }

    pub(super) fn tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = Token<'a>> {
        let all = tokens::split(text).into_iter().flat_map(|token| {
            match is_date(&token) && !self.has_dates {
                true => Either::Left(numbers_of_date(token)),
                false => Either::Right(std::iter::once(token)),
            }
        });
        all.flat_map(move |mut token| {
            let mut number = None;
            if !self.has_cards && is_card(&token) {
                if token.text.ends_with(|c: char| c.is_ascii_digit()) {
                    number = Some(without_start(token, 1));
                    token.text = &token.text[..1];
                }
                token.kind = Kind::Parting;
            }
            if !self.has_leading_zeros {
                token = without_start(token, leading_zeros(&token));
            }
            if (self.has_letters && is_letter(&token))
                || (self.has_symbols && token.kind == Kind::Other)
                || self.names.contains(token.text)
                || self.is_data_word(token.text)
            {
                token.kind = Kind::Datum;
            }
            if is_entry_number(text, &token) {
                token.kind = Kind::Other;
            }
            std::iter::once(token).chain(number)
        })
    }

    fn is_data_word(&self, word: &str) -> bool {
        let is_letter = |letter: char| {
            let mut script = self.alphabet.iter();
            let mut script = script
                .by_ref()
                .filter(|it| it.is_ascii() == letter.is_ascii());
            self.alphabet.contains(&letter)
                || (letter.is_alphabetic() && script.nth(SMALL_ALPHABET).is_some())
        };
        !self.alphabet.is_empty() && word.chars().all(is_letter) && !self.other_words.contains(word)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let all = tokens::split(text).into_iter().map(|it| it.text);
    all.filter(|it| it.chars().all(char::is_alphabetic))
}

fn without_start(token: Token, bytes: usize) -> Token {
    Token {
        text: &token.text[bytes..],
        offset: token.offset + bytes,
        ..token
    }
}

fn leading_zeros(Token { text, .. }: &Token) -> usize {
    match text.starts_with('0') && text.bytes().all(|it| it.is_ascii_digit()) {
        true => text.len() - text.trim_start_matches('0').len().max(1),
        false => 0,
    }
}

fn is_card(token: &Token) -> bool {
    token.kind == Kind::Datum && token.text.starts_with(|c: char| c.is_ascii_uppercase())
}

fn is_date(token: &Token) -> bool {
    token.kind == Kind::Datum && matches!(token.text.as_bytes(), [_, _, _, _, b'-', ..])
}

fn numbers_of_date(date: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    [0..4, 5..7, 8..10].into_iter().map(move |place| Token {
        offset: date.offset + place.start,
        text: &date.text[place],
        ..date
    })
}

fn is_letter(token: &Token) -> bool {
    matches!(token.text.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Whether `token` numbers an entry, as in `1.Start`. A menu often follows the answer directly.
fn is_entry_number(text: &str, token: &Token) -> bool {
    let rest = text[token.offset + token.text.len()..].strip_prefix(['.', '．']);
    token.kind == Kind::Datum && rest.is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
