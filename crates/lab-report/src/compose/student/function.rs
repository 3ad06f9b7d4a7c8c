//! One function of a student's program: how large it is, and what its comments say it does.

use std::sync::Arc;

use lab_course::Language;
use lab_syntax::{Routine, Statement, Syntax};

use crate::comments;

pub(super) struct Function<'a> {
    pub(super) syntax: &'a Syntax,
    pub(super) routine: &'a Routine,
}

impl<'a> Function<'a> {
    pub(super) fn all_in(syntax: &'a Syntax) -> impl Iterator<Item = Function<'a>> {
        (syntax.program_routines()).map(move |routine| Function { syntax, routine })
    }

    pub(super) fn tokens(&self) -> Vec<&'a str> {
        let tokens = self.syntax.tokens_in(self.routine.range.clone());
        tokens.map(|token| token.text()).collect()
    }

    pub(super) fn is_main(&self) -> bool {
        ["", "main"].contains(&&*self.routine.name)
    }

    /// A function that cannot be drawn counts too, so that the student is told about it.
    pub(super) fn branches(&self) -> bool {
        let is_compound = |it: &Statement| !it.blocks().is_empty();
        (self.routine.body.as_ref()).map_or(true, |body| body.iter().any(is_compound))
    }

    /// How much there is to see in its flowchart. A branch or a loop counts most.
    pub(super) fn size(&self) -> usize {
        fn size_of(block: &[Statement]) -> usize {
            let inner = block.iter().flat_map(Statement::blocks);
            block.len() + inner.map(|it| 2 + size_of(it)).sum::<usize>()
        }
        let lines = || {
            self.syntax.text()[self.routine.range.clone()]
                .lines()
                .count()
        };
        (self.routine.body.as_ref()).map_or_else(|_| lines(), |body| size_of(body))
    }

    /// The comment above it, beside its signature, or at its prototype in one of the `files`.
    pub(super) fn purpose(&self, files: &[(&str, Arc<Syntax>)]) -> Option<String> {
        let (syntax, routine) = (self.syntax, self.routine);
        let end = syntax
            .tokens_in(routine.signature.clone())
            .last()?
            .range()
            .end;
        let is_python = syntax.language() == Language::Python;
        let inside = || {
            comments::following(syntax, end, |gap| {
                // A docstring, or a comment on the line of the opening brace.
                (is_python && gap.trim().is_empty())
                    || (gap.trim() == "{" && !gap.trim_end_matches([' ', '\t']).ends_with('\n'))
            })
        };
        let at_prototype = |(_, syntax): &(&str, Arc<Syntax>)| {
            let start = [&*routine.name, "("];
            let mut names = syntax.find(&start).filter(|name| name.depth() == 0);
            names.find_map(|name| {
                let end = name.following().next()?.closing()?;
                (end.is_before(&[";"]) && !is_python).then_some(())?;
                let start = line_start(syntax.text(), name.range().start);
                comments::beside(syntax, end.range().end).or_else(|| comments::above(syntax, start))
            })
        };
        comments::beside(syntax, end)
            .or_else(|| comments::above(syntax, routine.range.start))
            .or_else(inside)
            .or_else(|| files.iter().find_map(at_prototype))
    }
}

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}
