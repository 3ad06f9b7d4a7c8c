//! Draws a binary tree as lines of text, one for each level:
//!
//! ```text
//!   +- H6 -----+
//!  S3       +- D9 -+
//!          C7      ST
//! ```
//!
//! The nodes are placed from left to right in inorder, so you can see whether an only child is a
//! left or a right child.

use super::model::Children;
use super::text::CUT;
use crate::columns::{padding, width};

/// `cells` are the nodes, level by level from the root.
pub(super) fn draw(cells: &[String], children: &[Children], is_cut: bool) -> Vec<String> {
    let mut places = vec![Place::default(); cells.len()];
    place(Some(0), 0, children, &mut places, &mut 0);
    let widest = cells.iter().map(|cell| width(cell)).max().unwrap_or(0);
    let start = |node: usize| places[node].column * widest;

    let mut lines = Vec::new();
    for (node, &[left, right]) in children.iter().enumerate() {
        lines.resize(places[node].depth + 1, String::new());
        let line = &mut lines[places[node].depth];
        if let Some(left) = left {
            let corner = start(left) + widest / 2;
            *line += &(padding(line, corner) + "+" + &"-".repeat(start(node) - corner - 1));
        }
        *line += &(padding(line, start(node)) + &cells[node]);
        if let Some(right) = right {
            let corner = start(right) + (widest - 1) / 2;
            *line += &("-".repeat(corner - width(line)) + "+");
        }
    }
    lines.extend(is_cut.then(|| CUT.to_owned()));
    lines
}

#[derive(Clone, Default)]
struct Place {
    depth: usize,
    column: usize,
}

/// Gives each node of a subtree the next free column, in inorder. A view is small enough for
/// recursion.
fn place(
    node: Option<usize>,
    depth: usize,
    children: &[Children],
    places: &mut [Place],
    next_column: &mut usize,
) {
    let Some(node) = node else {
        return;
    };
    let [left, right] = children[node];
    place(left, depth + 1, children, places, next_column);
    let column = *next_column;
    places[node] = Place { depth, column };
    *next_column += 1;
    place(right, depth + 1, children, places, next_column);
}
