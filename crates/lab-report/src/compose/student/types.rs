//! The data types that a student's source declares.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use itertools::Itertools;
use lab_kit::{Lang, text};
use lab_syntax::{Routine, Syntax};

use super::function::line_start;
use crate::document::{Block, Listing};
use crate::{comments, highlight};

const MOST_LINES_OF_TYPES: usize = 120;

/// The lines that declare the types of one file, with their comments and without their methods.
pub(super) fn listing(file: &str, syntax: &Syntax, lang: Lang) -> Option<Block> {
    let text = syntax.text();
    let breaks = text.match_indices('\n').map(|(at, _)| at).collect_vec();
    let line = |offset: usize| breaks.partition_point(|&at| at < offset);
    let lines_of = |range: &Range<usize>| {
        let comment = comments::block_above(syntax, line_start(text, range.start)).first();
        line(comment.map_or(range.start, |it| it.start))..=line(range.end)
    };
    let mut shown = BTreeSet::new();
    for declaration in syntax.type_declarations().iter().take(MOST_LINES_OF_TYPES) {
        // Python declares its fields in `__init__`.
        let is_method = |it: &&Routine| {
            declaration.contains(&it.range.start)
                && !["", "__init__"].contains(&&*it.name)
                && line(it.range.start) > line(declaration.start)
        };
        let methods = syntax.routines().iter().filter(is_method).collect_vec();
        let hidden: HashSet<_> = methods.iter().flat_map(|it| lines_of(&it.range)).collect();
        // A class such as Java's `Main` only holds functions.
        if !methods.iter().any(|it| it.name == "main") {
            shown.extend(lines_of(declaration).filter(|it| !hidden.contains(it)));
        }
    }
    let language = syntax.language();
    let lines = highlight::lines(text, language).into_iter().enumerate();
    let mut lines = lines
        .filter(|(index, line)| {
            shown.contains(index) && line.tokens.iter().any(|it| !it.text.trim().is_empty())
        })
        .map(|(_, line)| line)
        .collect_vec();
    let mut title = text!("The data types in {file}", "{file} 中的数据类型定义").render(lang);
    if lines.len() > MOST_LINES_OF_TYPES {
        lines.truncate(MOST_LINES_OF_TYPES);
        title += lang.pick(" (the first ones)", "（节选）");
    }
    (!lines.is_empty()).then(|| Block::Listing(Listing::source(&title, language.code(), lines)))
}
