//! Parses source code in the five languages, with tree-sitter.
//!
//! Everything that looks at source asks a [`Syntax`]. It holds what one walk over the file's tree
//! found: the tokens, the comments, the definitions with their statements, and the imports. No type of tree-sitter's is
//! public, so only this crate knows the grammars.
//!
//! ```
//! use lab_course::Language;
//! use lab_syntax::Syntax;
//!
//! let syntax = Syntax::of("int main() { /* sort(a); */ puts(\"sort(a)\"); }", Language::C);
//! assert!(syntax.functions().any(|function| function.name == "main"));
//! assert!(syntax.find(&["sort", "("]).next().is_none());
//! ```
//!
//! Parsing never fails. Students' code often has errors, and then as much of it is read as can be.

mod definitions;
mod flow;
mod imports;
mod parser;
mod quotes;
mod reading;
mod recent;
mod statement;
mod token;

use std::ops::Range;
use std::sync::Arc;

use lab_course::Language;

pub use definitions::Definition;
pub use imports::Include;
pub use statement::{Case, Flow, Jump, Loop, Obstacle, Routine, Statement};
pub use token::{Kind, Token};

/// One source file, parsed. Every offset counts bytes from the start of its text.
#[derive(Debug)]
pub struct Syntax {
    text: String,
    language: Language,
    tokens: Vec<token::Record>,
    comments: Vec<Range<usize>>,
    functions: Vec<Definition>,
    types: Vec<Definition>,
    routines: Vec<Routine>,
    type_declarations: Vec<Range<usize>>,
    loops: Vec<Range<usize>>,
    imports: Vec<Range<usize>>,
}

impl Syntax {
    /// Parses `text`, whose lines end with LF. Recent results are kept, so it costs almost nothing
    /// to ask again for the same text.
    pub fn of(text: &str, language: Language) -> Arc<Syntax> {
        recent::find(text, language).unwrap_or_else(|| recent::keep(Syntax::parse(text, language)))
    }

    fn parse(text: &str, language: Language) -> Syntax {
        let reading = reading::read(text, language);
        let mut syntax = Syntax {
            text: text.to_owned(),
            language,
            tokens: token::records(text, reading.leaves),
            comments: reading.comments,
            functions: reading.functions,
            types: reading.types,
            routines: reading.routines,
            type_declarations: reading.type_declarations,
            loops: reading.loops,
            imports: reading.imports,
        };
        // The C grammars can misread a directive, and what follows it, without reporting an error.
        if reading.errors > 0 || language.is_c_or_cpp() {
            definitions::recover(&mut syntax);
        }
        syntax
    }

    /// The tokens in order, without the comments. Those in a macro's body are among them.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        (0..self.tokens.len()).map(|index| Token::new(self, index))
    }

    /// The names and the keywords, in order.
    pub fn words(&self) -> impl Iterator<Item = Token<'_>> {
        self.tokens().filter(|token| token.is_word())
    }

    /// The first token of each place where tokens with these `texts` follow one another.
    pub fn find(&self, texts: &[&str]) -> impl Iterator<Item = Token<'_>> {
        self.tokens().filter(|token| token.starts(texts))
    }

    /// Where the comments are, in order. A Python docstring counts as a comment.
    pub fn comments(&self) -> &[Range<usize>] {
        &self.comments
    }

    /// The functions and methods that have a body, in order. Nested ones are included.
    pub fn functions(&self) -> impl Iterator<Item = &Definition> {
        self.functions.iter()
    }

    /// The classes, structs, enums and other types that it defines, in order.
    pub fn types(&self) -> impl Iterator<Item = &Definition> {
        self.types.iter()
    }

    /// The functions with their signatures and statements, in order.
    pub fn routines(&self) -> &[Routine] {
        &self.routines
    }

    /// The same, without a Rust file's tests, and without a top level that does nothing.
    pub fn program_routines(&self) -> impl Iterator<Item = &Routine> {
        let tests = self.find(&["cfg", "(", "test", ")", "]", "mod"]).next();
        let end = tests.map_or(usize::MAX, |token| token.range().start);
        let is_idle =
            |it: &Routine| it.name.is_empty() && it.body.as_ref().is_ok_and(Vec::is_empty);
        (self.routines.iter()).filter(move |it| it.range.start < end && !is_idle(it))
    }

    /// Where each whole declaration of a type is, a `typedef` included. One may hold another.
    pub fn type_declarations(&self) -> &[Range<usize>] {
        &self.type_declarations
    }

    /// The text that was parsed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The language that it was asked to be read as.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The tokens that start within `range`, in order.
    pub fn tokens_in(&self, range: Range<usize>) -> impl Iterator<Item = Token<'_>> {
        let index = |offset| self.tokens.partition_point(|it| it.range.start < offset);
        (index(range.start)..index(range.end)).map(|index| Token::new(self, index))
    }

    /// The code in `range` on one line, without its comments and its closing punctuation.
    pub fn bare_code(&self, range: Range<usize>) -> String {
        let (mut code, mut end) = (String::new(), None);
        for token in self.tokens_in(range) {
            // `p -> next` is shown as `p->next`.
            let is_arrow = token.text() == "->" || token.is_after(&["->"]);
            let is_tight = token.text() == "." || (is_arrow && self.language.is_c_or_cpp());
            if end.is_some_and(|end| end < token.range().start) && !is_tight {
                code.push(' ');
            }
            code += token.text();
            end = Some(token.range().end);
        }
        code.trim_end_matches([';', ':', ' ']).to_owned()
    }

    /// Where the loops of a C or C++ file are, each with its body.
    pub fn loops(&self) -> &[Range<usize>] {
        &self.loops
    }

    /// The text with spaces in place of its comments. Offsets and line numbers do not change.
    pub fn without_comments(&self) -> String {
        self.blanked(self.comments.iter().cloned())
    }

    /// The same, also with spaces in place of its string and character literals.
    pub fn without_comments_and_strings(&self) -> String {
        let strings = self.tokens().filter(|token| token.kind() == Kind::String);
        let comments = self.comments.iter().cloned();
        self.blanked(strings.map(Token::range).chain(comments))
    }

    fn blanked(&self, ranges: impl Iterator<Item = Range<usize>>) -> String {
        let mut bytes = self.text.clone().into_bytes();
        for offset in ranges.flatten() {
            if bytes[offset] != b'\n' {
                bytes[offset] = b' ';
            }
        }
        String::from_utf8(bytes).expect("every range holds whole characters")
    }
}
