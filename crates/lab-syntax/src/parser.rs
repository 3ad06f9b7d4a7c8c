//! Runs tree-sitter, with a limit on the work that one file may cost.
//!
//! The limit counts steps and not seconds, so a file gives the same result on a busy machine.

use std::cell::Cell;
use std::ops::ControlFlow;

use lab_course::Language;
use tree_sitter::{ParseOptions, ParseState, Tree};

/// tree-sitter reports after every hundred operations, which we count as one step. This is enough
/// for 1 MiB of correct code, the largest file that the grader reads.
const MOST_STEPS: usize = 60_000;
/// Recovering from an error is much slower than parsing.
const STEPS_IN_ERROR: usize = 30;
const STEPS_TO_START: usize = 4;
/// Each read is a step too. An unclosed comment makes the lexer read on to the end of the file.
const READ_BYTES: usize = 128;

/// A parser for one file, which may be parsed more than once.
pub(crate) struct Parser {
    parser: tree_sitter::Parser,
    steps: Cell<usize>,
}

impl Parser {
    pub(crate) fn new() -> Parser {
        Parser {
            parser: tree_sitter::Parser::new(),
            steps: Cell::new(0),
        }
    }

    /// Whether the limit is reached, so that the last tree may cover only the start of its text.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.steps.get() > MOST_STEPS
    }

    pub(crate) fn parse(&mut self, text: &[u8], language: Language) -> Tree {
        let steps = &self.steps;
        steps.update(|it| it + STEPS_TO_START);
        // A cancelled parse gives no tree. So at the limit we pretend that the text has ended.
        let mut read = |offset: usize, _| {
            steps.update(|it| it + 1);
            let rest = text.get(offset..).filter(|_| steps.get() <= MOST_STEPS);
            let rest = rest.unwrap_or_default();
            &rest[..rest.len().min(READ_BYTES)]
        };
        let mut count = |state: &ParseState| {
            steps.update(|it| it + if state.has_error() { STEPS_IN_ERROR } else { 1 });
            ControlFlow::Continue(())
        };
        let options = ParseOptions::new().progress_callback(&mut count);
        let parser = &mut self.parser;
        let accepted = parser.set_language(&grammar(language));
        accepted.expect("the grammars fit this version of tree-sitter");
        let tree = parser.parse_with_options(&mut read, None, Some(options));
        tree.expect("the parse is never cancelled")
    }
}

fn grammar(language: Language) -> tree_sitter::Language {
    match language {
        Language::C => tree_sitter_c::LANGUAGE.into(),
        Language::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        Language::Java => tree_sitter_java::LANGUAGE.into(),
        Language::Python => tree_sitter_python::LANGUAGE.into(),
        Language::Rust => tree_sitter_rust::LANGUAGE.into(),
    }
}
