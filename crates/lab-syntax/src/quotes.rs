//! Finds the string and character literals that the parser has missed.
//!
//! While tree-sitter recovers from an error, it may take a quote for a token of its own and the
//! string's contents for code. A `/*` in that string then starts a comment. The same happens in
//! `#define SIGNS "+-/*"`. A compiler never does this: its literals end on their own line.

use std::ops::Range;

use crate::Kind;
use crate::reading::{Leaf, Reading};

/// What a loose quote begins.
enum Quoted {
    /// A literal, with both its quotes.
    Literal(Range<usize>),
    /// Nothing, because the line has no closing quote. This is the offset of the quote.
    Unclosed(usize),
}

/// Blanks the first unclosed quote, or the contents of the first literal that made the parser
/// misread what follows it. Returns whether there was one, so that `input` must be parsed again.
pub(crate) fn hide_misleading(reading: &Reading, input: &mut [u8]) -> bool {
    let is_inside_token = |offset: usize| {
        let leaf = reading.leaves.partition_point(|it| it.range.end <= offset);
        let comment = reading.comments.partition_point(|it| it.end <= offset);
        let leaf = reading.leaves.get(leaf).map(|it| &it.range);
        let mut around = leaf.into_iter().chain(reading.comments.get(comment));
        around.any(|range| range.start < offset)
    };
    let misleading = quoted(reading, input).find_map(|quoted| match quoted {
        Quoted::Unclosed(quote) => Some(quote..quote + 1),
        Quoted::Literal(literal) if is_inside_token(literal.end) => {
            let contents = literal.start + 1..literal.end - 1;
            // If the contents are blank already, the quotes themselves are the trouble.
            let is_blank = input[contents.clone()].trim_ascii().is_empty();
            Some(if is_blank { literal } else { contents })
        }
        Quoted::Literal(_) => None,
    });
    misleading.map(|range| input[range].fill(b' ')).is_some()
}

/// Replaces the pieces of each missed literal by one token.
pub(crate) fn join_literals(reading: &mut Reading, input: &[u8]) {
    let literals = quoted(reading, input).filter_map(|quoted| match quoted {
        Quoted::Literal(range) => Some(range),
        Quoted::Unclosed(_) => None,
    });
    let literals: Vec<_> = literals.collect();
    let is_outside = |range: &Range<usize>| {
        let next = literals.partition_point(|it| it.end <= range.start);
        literals.get(next).is_none_or(|it| range.end <= it.start)
    };
    reading.comments.retain(is_outside);
    reading.leaves.retain(|leaf| is_outside(&leaf.range));
    let kind = Kind::String;
    let leaves = literals.into_iter().map(|range| Leaf { range, kind });
    reading.leaves.extend(leaves);
    reading.leaves.sort_by_key(|leaf| leaf.range.start);
}

fn quoted(reading: &Reading, input: &[u8]) -> impl Iterator<Item = Quoted> {
    let mut end_of_last = 0;
    reading.loose_quotes.iter().filter_map(move |&quote| {
        if quote < end_of_last || !b"\"'".contains(&input[quote]) {
            return None;
        }
        let Some(closing) = closing_quote(input, quote) else {
            return Some(Quoted::Unclosed(quote));
        };
        end_of_last = closing + 1;
        Some(Quoted::Literal(quote..end_of_last))
    })
}

fn closing_quote(input: &[u8], opening: usize) -> Option<usize> {
    let mut offset = opening + 1;
    loop {
        match *input.get(offset)? {
            b'\n' => return None,
            b'\\' => offset += 2,
            byte if byte == input[opening] => return Some(offset),
            _ => offset += 1,
        }
    }
}
