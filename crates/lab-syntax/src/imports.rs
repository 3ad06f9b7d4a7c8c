//! Which other files a file asks for.

use std::ops::Range;

use crate::{Kind, Syntax, Token};

/// What an `#include` line names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Include {
    /// Where the path lies in the text, with its quotes or angle brackets.
    pub range: Range<usize>,
    /// The path, without them.
    pub path: String,
    /// Whether it is in quotes, and so may be one of the program's own files.
    pub is_quoted: bool,
}

impl Syntax {
    /// The `#include` lines, in every branch of an `#if`.
    pub fn includes(&self) -> impl Iterator<Item = Include> {
        let directives = self.tokens().filter(|it| it.kind() == Kind::Directive);
        directives
            .filter(|directive| directive.text()[1..].trim_start() == "include")
            .filter_map(|directive| self.path_at(directive.following().next()?.range().start))
    }

    /// A path is not a string: in `"lists\new.h"` the backslash is no escape.
    fn path_at(&self, start: usize) -> Option<Include> {
        let rest = self.text[start..].strip_prefix(['"', '<'])?;
        let (path, end) = rest.split_at(rest.find(['"', '>', '<', '\n'])?);
        (!path.is_empty() && end.starts_with(['"', '>'])).then(|| Include {
            range: start..start + path.len() + 2,
            path: path.trim().to_owned(),
            is_quoted: self.text[start..].starts_with('"'),
        })
    }

    /// Every name in Python's import statements. The modules' names are among them.
    pub fn imported_names(&self) -> impl Iterator<Item = &str> {
        let is_imported = |word: &Token<'_>| {
            let offset = word.range().start;
            let next = self.imports.partition_point(|it| it.end <= offset);
            self.imports.get(next).is_some_and(|it| it.start <= offset)
        };
        let names = self.tokens().filter(|token| token.kind() == Kind::Name);
        names.filter(is_imported).map(Token::text)
    }
}
