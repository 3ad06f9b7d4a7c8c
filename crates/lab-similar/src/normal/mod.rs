//! Puts a program into a normal form, which the usual disguises do not change.
//!
//! It works on tokens, and not on the parser's trees of statements. Those are missing for a
//! function with a `goto`, an `#if` or a syntax error, and a copier could add any of these.

mod blocks;
mod dead_code;
mod indentation;
mod preprocessor;
mod rewriting;
mod words;

use std::ops::Range;
use std::sync::Arc;

use lab_syntax::Syntax;

use preprocessor::Preprocessor;

pub(crate) use dead_code::live_statements;
pub(crate) use words::Word;

/// One statement, without the statements that are inside it.
#[derive(Debug)]
pub(crate) struct Statement<'a> {
    pub(crate) role: Role,
    /// In the normal form. A function has its name and then the names of its parameters.
    pub(crate) words: Vec<Word<'a>>,
    /// The variable that it declares. A declaration without a value has no `words`.
    pub(crate) declares: Option<&'a str>,
    /// The index of the branch or loop that it is directly inside.
    pub(crate) parent: Option<usize>,
    /// The index of the function that it is in. A function is in itself.
    pub(crate) function: Option<usize>,
    /// The index of its file.
    pub(crate) file: usize,
    /// Its bytes in that file.
    pub(crate) range: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// The heading of a function that runs only if the program mentions its name.
    Function,
    /// The heading of a function that may run without that, such as `main` or a constructor.
    EntryPoint,
    /// The test of an `if`, a `switch` or a `match`.
    Branch,
    /// The test of a loop of any kind.
    Loop,
    /// An expression that gives a Rust block its value.
    Value,
    Plain,
}

impl Statement<'_> {
    pub(crate) fn is_function(&self) -> bool {
        matches!(self.role, Role::Function | Role::EntryPoint)
    }
}

/// The statements of all the `files`, in the order in which they are written.
pub(crate) fn statements(files: &[Arc<Syntax>]) -> Vec<Statement<'_>> {
    let mut preprocessor = Preprocessor::default();
    let words = files.iter().map(|it| words::of(it, &mut preprocessor));
    // A file may use the macros of any other, so all are read before any is expanded.
    let words: Vec<Vec<Word>> = words.collect();
    let mut statements = Vec::new();
    for (file, (syntax, words)) in files.iter().zip(words).enumerate() {
        let words = words::paired(preprocessor.expand(words));
        blocks::read(&words, syntax, file, &mut statements);
    }
    statements
}
