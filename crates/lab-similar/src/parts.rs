//! Finds the statements to mark when two programs are shown side by side.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use crate::Program;
use crate::program::Feature;

/// A feature that a program repeats is matched at this many of its places.
const MOST_REPEATS: usize = 30;
/// Functions that share less than this weight, or about two statements, share it by chance.
const LIGHTEST_PART: f32 = 3.0;

/// A function of each program, and the statements that the two have in common.
#[derive(Debug)]
pub struct Part {
    /// The statements in each program, in the order of the text.
    pub sides: [Vec<Span>; 2],
}

/// The place of one statement.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The index of its file, in the order in which [`Program::read`] was given them.
    pub file: usize,
    /// Its bytes in that file.
    pub range: Range<usize>,
}

/// A statement goes to the heaviest part that has it. `weight` is 0 for what does not count.
pub(crate) fn between(programs: [&Program; 2], weight: impl Fn(u64) -> f32) -> Vec<Part> {
    let function = |side: usize, feature: &Feature| {
        programs[side].places[feature.statements[1] as usize].function
    };
    let counted = programs[1]
        .features
        .iter()
        .filter(|it| weight(it.hash) > 0.0);
    let on_right = counted.into_group_map_by(|it| it.hash);
    let mut by_functions: BTreeMap<_, Vec<[&Feature; 2]>> = BTreeMap::new();
    for left in &programs[0].features {
        let matching = on_right.get(&left.hash).into_iter().flatten();
        for right in matching.take(MOST_REPEATS) {
            let functions = (function(0, left), function(1, right));
            by_functions
                .entry(functions)
                .or_default()
                .push([left, right]);
        }
    }
    let weigh = |matches: &[[&Feature; 2]]| -> f32 {
        let hashes = matches.iter().map(|[left, _]| left.hash);
        hashes.unique().map(&weight).sum()
    };
    let candidates = by_functions.into_values().map(|it| (weigh(&it), it));

    let mut parts = Vec::new();
    let mut marked = [HashSet::new(), HashSet::new()];
    for (_, mut matches) in candidates.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        let is_new = |side: usize, it: &Feature| !marked[side].contains(&it.statements[1]);
        matches.retain(|[left, right]| is_new(0, left) && is_new(1, right));
        if weigh(&matches) < LIGHTEST_PART {
            continue;
        }
        let sides = [0, 1].map(|side| {
            let statements = matches.iter().flat_map(|it| it[side].statements);
            let new = statements.filter(|&it| marked[side].insert(it));
            let places = new.map(|it| &programs[side].places[it as usize]);
            let spans = places.map(|it| Span {
                file: it.file,
                range: it.range.clone(),
            });
            spans
                .sorted_by_key(|it| (it.file, it.range.start))
                .collect()
        });
        parts.push(Part { sides });
    }
    parts
}
