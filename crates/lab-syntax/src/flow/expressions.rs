//! The parts of a statement that have no flow of their own: conditions, values and calls.

use std::ops::Range;

use lab_course::Language;
use tree_sitter::Node;

use super::{Read, Reader, parts};
use crate::statement::Obstacle;

/// Calls that never return.
#[rustfmt::skip]
const EXITS: [&str; 9] = [
    "abort", "exit", "panic!", "process::exit", "quit", "std::exit", "std::process::exit",
    "sys.exit", "System.exit",
];

impl Reader<'_> {
    pub(super) fn condition(&self, node: Node<'_>) -> Read<Range<usize>> {
        let range = self.expression(node)?;
        Ok(match node.kind() {
            "parenthesized_expression" | "condition_clause" => {
                self.covering(parts(node)).unwrap_or(range)
            }
            _ => range,
        })
    }

    /// The range of code that will be shown as one step, and so must have no jump inside it.
    pub(super) fn expression(&self, node: Node<'_>) -> Read<Range<usize>> {
        let mut waiting = vec![node];
        while let Some(inner) = waiting.pop() {
            match inner.kind().split('_').next() {
                Some("break" | "continue" | "goto" | "return") => return Err(Obstacle::Unusual),
                // These are functions of their own.
                Some("class" | "closure" | "lambda") => {}
                _ => waiting.extend(parts(inner)),
            }
        }
        Ok(self.walk.range(node))
    }

    pub(super) fn is_true(&self, test: &Range<usize>) -> bool {
        ["1", "true", "True", "TRUE"].contains(&&self.walk.text[test.clone()])
    }

    pub(super) fn is_exit(&self, node: Node<'_>) -> bool {
        let call = self.walk.text_of(node).split_once('(');
        let name = call.map_or("", |(name, _)| name.trim_end());
        // A menu often has a function of its own that is called `quit` or `exit`.
        let is_own = |before| self.walk.text.contains(&format!("{before} {name}"));
        EXITS.contains(&name)
            && (name != "quit" || self.walk.language == Language::Python)
            && !["def", "fn", "int", "void"].into_iter().any(is_own)
    }

    /// All the nodes in a field, such as the two updates in Java's `for (;; i++, j--)`.
    pub(super) fn span(&self, node: Node<'_>, field: &str) -> Option<Range<usize>> {
        self.covering(node.children_by_field_name(field, &mut node.walk()))
    }

    pub(super) fn covering<'t>(
        &self,
        nodes: impl IntoIterator<Item = Node<'t>>,
    ) -> Option<Range<usize>> {
        let ranges = nodes.into_iter().map(|node| self.walk.range(node));
        ranges.reduce(|first, last| first.start..last.end)
    }
}
