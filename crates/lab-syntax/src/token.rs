//! The tokens of a file, which are the leaves of its tree.
//!
//! Code with an error has no reliable tree around the error, but it still has its tokens. So a
//! question that must be answered for any file is asked of the tokens.

use std::iter;
use std::ops::Range;

use crate::Syntax;
use crate::reading::Leaf;

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An identifier.
    Name,
    /// A word of the language, such as `while`, `int` or `true`.
    Keyword,
    /// The start of a line for the C preprocessor, such as `#include`.
    Directive,
    /// A number.
    Number,
    /// A string or a character, with its quotes.
    String,
    /// An operator, a bracket or anything else.
    Symbol,
}

/// What is stored about one token.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) range: Range<usize>,
    kind: Kind,
    depth: usize,
    /// For an opening bracket, the index of the one that closes it.
    closing: Option<usize>,
}

/// Pairs the brackets. Each kind is paired on its own, so a missing `)` does not affect the braces.
pub(crate) fn records(text: &str, leaves: Vec<Leaf>) -> Vec<Record> {
    let mut records: Vec<Record> = Vec::with_capacity(leaves.len());
    let (mut braces, mut parentheses, mut squares) = (Vec::new(), Vec::new(), Vec::new());
    for (index, Leaf { range, kind }) in leaves.into_iter().enumerate() {
        let mut opening = None;
        match &text[range.clone()] {
            "{" => braces.push(index),
            "(" => parentheses.push(index),
            "[" => squares.push(index),
            "}" => opening = braces.pop(),
            ")" => opening = parentheses.pop(),
            "]" => opening = squares.pop(),
            _ => {}
        }
        if let Some(opening) = opening {
            records[opening].closing = Some(index);
        }
        records.push(Record {
            range,
            kind,
            depth: braces.len(),
            closing: None,
        });
    }
    records
}

/// One token, from which its neighbours can be reached. Comments are skipped.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    syntax: &'a Syntax,
    index: usize,
}

impl<'a> Token<'a> {
    pub(crate) fn new(syntax: &'a Syntax, index: usize) -> Token<'a> {
        Token { syntax, index }
    }

    /// The token as it is written.
    pub fn text(self) -> &'a str {
        &self.syntax.text[self.range()]
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        self.record().kind
    }

    /// Whether it is a name or a keyword. Near an error, the parser may take one for the other.
    pub fn is_word(self) -> bool {
        matches!(self.kind(), Kind::Name | Kind::Keyword)
    }

    /// Where it lies in the text.
    pub fn range(self) -> Range<usize> {
        self.record().range.clone()
    }

    /// The number of its line, counted from 1.
    pub fn line(self) -> usize {
        self.syntax.text[..self.range().start].matches('\n').count() + 1
    }

    /// How many braces are open after it.
    pub fn depth(self) -> usize {
        self.record().depth
    }

    /// The tokens after it, in order.
    pub fn following(self) -> impl Iterator<Item = Token<'a>> {
        let indices = self.index + 1..self.syntax.tokens.len();
        indices.map(|index| Token::new(self.syntax, index))
    }

    /// The tokens before it, the nearest first.
    pub fn preceding(self) -> impl Iterator<Item = Token<'a>> {
        let indices = (0..self.index).rev();
        indices.map(|index| Token::new(self.syntax, index))
    }

    /// Whether the tokens after it begin with these `texts`.
    pub fn is_before(self, texts: &[&str]) -> bool {
        let following = self.following().map(Token::text).take(texts.len());
        following.eq(texts.iter().copied())
    }

    /// Whether the tokens before it end with these `texts`.
    pub fn is_after(self, texts: &[&str]) -> bool {
        let preceding = self.preceding().map(Token::text).take(texts.len());
        preceding.eq(texts.iter().rev().copied())
    }

    /// If a list in parentheses follows it, the first token of each item in that list.
    pub fn arguments(self) -> Option<Vec<Token<'a>>> {
        let opening = self.following().next().filter(|it| it.text() == "(")?;
        let closing = opening.closing()?;
        // Jumping over inner brackets skips the commas in them.
        let step = |token: &Token<'a>| token.closing().unwrap_or(*token).following().next();
        let tokens = iter::successors(opening.following().next(), step);
        let inside = tokens.take_while(|token| token.index < closing.index);
        let is_first = |it: &Token<'a>| it.index == opening.index + 1 || it.is_after(&[","]);
        Some(inside.filter(is_first).collect())
    }

    pub(crate) fn starts(self, texts: &[&str]) -> bool {
        let parts = texts.split_first();
        parts.is_some_and(|(first, rest)| self.text() == *first && self.is_before(rest))
    }

    /// The bracket that closes this one.
    pub fn closing(self) -> Option<Token<'a>> {
        Some(Token::new(self.syntax, self.record().closing?))
    }

    fn record(self) -> &'a Record {
        &self.syntax.tokens[self.index]
    }
}
