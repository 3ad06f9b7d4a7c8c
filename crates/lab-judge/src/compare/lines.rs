//! The lines in which two outputs differ.

use std::time::Duration;

use itertools::Itertools;
use similar::{ChangeTag, TextDiff};

/// The unchanged lines that a diff keeps on each side of a change.
const CONTEXT: usize = 2;

/// A line of a diff.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change<'a> {
    /// In both outputs.
    Same(&'a str),
    /// Only in the expected output.
    Missing(&'a str),
    /// Only in the actual output.
    Extra(&'a str),
    /// Unchanged lines that are left out.
    Gap,
}

/// The changed lines, with a few unchanged ones around them.
pub fn diff<'a>(expected: &'a str, actual: &'a str) -> Vec<Change<'a>> {
    let expected_lines = expected.split_inclusive('\n').collect_vec();
    let actual_lines = actual.split_inclusive('\n').collect_vec();
    let diff = TextDiff::configure()
        // After this the diff is still right, though perhaps not the shortest.
        .timeout(Duration::from_millis(200))
        .diff_slices(&expected_lines, &actual_lines);
    let mut changes = Vec::new();
    for group in diff.grouped_ops(CONTEXT) {
        if !changes.is_empty() {
            changes.push(Change::Gap);
        }
        for change in group
            .iter()
            .flat_map(|op| op.iter_changes(&expected_lines, &actual_lines))
        {
            let line = change.value().trim_end_matches('\n');
            changes.push(match change.tag() {
                ChangeTag::Equal => Change::Same(line),
                ChangeTag::Delete => Change::Missing(line),
                ChangeTag::Insert => Change::Extra(line),
            });
        }
    }
    changes
}
