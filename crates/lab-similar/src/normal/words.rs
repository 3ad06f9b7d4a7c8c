//! The tokens of a file, without the differences that need no context to be removed.

use std::collections::HashSet;
use std::ops::Range;

use lab_course::Language;
use lab_syntax::{Kind, Syntax, Token};

use super::indentation;
use super::preprocessor::Preprocessor;

/// The most tokens in a list of generic arguments.
const LONGEST_GENERICS: usize = 24;

/// A token that can be changed, or one that we have added.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) kind: Kind,
    pub(super) start: usize,
    pub(super) end: usize,
    /// For an opening bracket, how many words later it is closed. Otherwise 0.
    pub(super) reach: usize,
    /// Whether it is the name of a function, where the function is defined.
    pub(super) defines_function: bool,
    /// Whether it follows a dot. A field and a variable of one name can be renamed separately.
    pub(crate) is_field: bool,
}

impl<'a> Word<'a> {
    /// Another word at the same place in the file.
    pub(super) fn changed(self, text: &'a str, kind: Kind) -> Word<'a> {
        Word {
            text,
            kind,
            reach: 0,
            defines_function: false,
            ..self
        }
    }

    pub(super) fn symbol(self, text: &'a str) -> Word<'a> {
        self.changed(text, Kind::Symbol)
    }

    pub(super) fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }

    pub(crate) fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }

    pub(super) fn is_name_or_keyword(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Keyword)
    }
}

/// The words of a file. In every language, blocks have braces and statements end with `;`.
pub(super) fn of<'a>(syntax: &'a Syntax, preprocessor: &mut Preprocessor<'a>) -> Vec<Word<'a>> {
    let functions: HashSet<usize> = syntax.functions().map(|it| it.range.start).collect();
    let word = |token: Token<'a>| Word {
        text: token.text(),
        kind: token.kind(),
        start: token.range().start,
        end: token.range().end,
        reach: 0,
        is_field: false,
        defines_function: functions.contains(&token.range().start),
    };
    let words: Vec<Word> = syntax.tokens().map(word).collect();
    match syntax.language() {
        Language::C | Language::Cpp => {
            without_generics(&preprocessor.take_directives(&words, syntax.text()))
        }
        Language::Java => without_generics(&words),
        Language::Python => indentation::with_braces(&words, syntax.text()),
        Language::Rust => with_formatted_names(without_generics(&words)),
    }
}

/// Gives each opening bracket its `reach`.
pub(super) fn paired(mut words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    for (opening, closing) in [("(", ")"), ("[", "]"), ("{", "}")] {
        let mut open = Vec::new();
        for index in 0..words.len() {
            if words[index].text == opening {
                words[index].reach = 0;
                open.push(index);
            } else if words[index].text == closing
                && let Some(start) = open.pop()
            {
                words[start].reach = index - start;
            }
        }
    }
    words
}

/// The words that are in no brackets, with their indices. An opening bracket is among them.
pub(super) fn outermost<'w, 'a>(
    words: &'w [Word<'a>],
) -> impl Iterator<Item = (usize, &'w Word<'a>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (index, word) = (next, words.get(next)?);
        next += word.reach + 1;
        Some((index, word))
    })
}

/// The index of the first word with one of these `texts` that is in no brackets.
pub(super) fn find(words: &[Word], texts: &[&str]) -> Option<usize> {
    outermost(words).find_map(|(index, word)| word.is_any(texts).then_some(index))
}

/// Splits `words` at each `separator` that is in no brackets.
pub(super) fn split<'w, 'a>(mut words: &'w [Word<'a>], separator: &str) -> Vec<&'w [Word<'a>]> {
    let mut parts = Vec::new();
    while let Some(index) = find(words, &[separator]) {
        parts.push(&words[..index]);
        words = &words[index + 1..];
    }
    parts.push(words);
    parts
}

/// What is inside the bracket that `words` starts with, and what follows its closing bracket.
pub(super) fn bracketed<'w, 'a>(words: &'w [Word<'a>]) -> (&'w [Word<'a>], &'w [Word<'a>]) {
    match words[0].reach {
        reach if reach > 0 && reach < words.len() => (&words[1..reach], &words[reach + 1..]),
        _ => (&words[1..], &[]),
    }
}

/// The bytes from the first of the `words` to the last.
pub(super) fn range(words: &[Word]) -> Range<usize> {
    let ends = words.first().zip(words.last());
    ends.map_or(0..0, |(first, last)| first.start..last.end.max(first.start))
}

/// Removes `<int, Node *>` and the like, whose commas would look like those between statements.
fn without_generics<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    let (mut kept, mut index) = (Vec::<Word>::with_capacity(words.len()), 0);
    while let Some(&word) = words.get(index) {
        let may_start = word.text == "<" && kept.last().is_some_and(|it| it.kind != Kind::Number);
        match may_start.then(|| generics_length(&words[index..])) {
            Some(Some(length)) => index += length,
            _ => {
                kept.push(word);
                index += 1;
            }
        }
    }
    kept
}

fn generics_length(words: &[Word]) -> Option<usize> {
    let mut depth = 0;
    for (index, word) in words.iter().enumerate().take(LONGEST_GENERICS) {
        match word.text {
            "<" => depth += 1,
            ">" => depth -= 1,
            ">>" => depth -= 2,
            "," | "::" | ":" | "*" | "&" | "?" | "'" | "_" | "[" | "]" => {}
            _ if word.is_name_or_keyword() => {}
            _ => return None,
        }
        if depth <= 0 {
            return Some(index + 1);
        }
    }
    None
}

/// In Rust, `"{total}"` uses the variable `total`. Such names are added after their string.
fn with_formatted_names(words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    let mut all = Vec::with_capacity(words.len());
    for word in words {
        all.push(word);
        if word.kind == Kind::String {
            let fields = word.text.split('{').skip(1);
            let names = fields.filter_map(|field| Some(field.split_once(['}', ':'])?.0));
            for name in names.filter(|name| name.starts_with(char::is_alphabetic)) {
                all.extend([word.symbol(","), word.changed(name, Kind::Name)]);
            }
        }
    }
    all
}
