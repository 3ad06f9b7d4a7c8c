//! Writes the names of pointers under the items that they point to:
//!
//! ```text
//!  1 -> 2 -> 3
//!  ^head     ^p,rear
//!       ^q
//! ```

use super::model::ItemData;
use crate::columns::{padding, width};

/// Returns an empty string if nothing points to `item`.
pub(super) fn names(item: &ItemData) -> String {
    let arrow = if item.pointers.is_empty() { "" } else { "^" };
    format!("{arrow}{}", item.pointers.join(","))
}

/// Each item comes with the column that it is in, from left to right.
pub(super) fn lines<'a>(items: impl Iterator<Item = (usize, &'a ItemData)>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (column, item) in items.filter(|(_, item)| !item.pointers.is_empty()) {
        let free = lines.iter().position(|line| width(line) < column);
        let line = match free {
            Some(index) => &mut lines[index],
            None => lines.push_mut(String::new()),
        };
        *line += &(padding(line, column) + &names(item));
    }
    lines
}
