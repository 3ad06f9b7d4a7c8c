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

use super::model::{Children, Row};
use super::pointers;
use super::text::CUT;
use crate::columns::{padding, width};

/// `cells` has the text of each item of `row`.
pub(super) fn draw(row: &Row, cells: &[String], children: &[Children]) -> Vec<String> {
    let mut places = vec![Place::default(); cells.len()];
    place(Some(0), 0, children, &mut places, &mut 0);
    let nodes = cells.iter().zip(&row.items).filter(|(_, it)| !it.is_remark);
    let widest = nodes.map(|(cell, _)| width(cell)).max().unwrap_or(0);
    // All columns are equally wide, unless a remark or the names of pointers need more room.
    let columns = |node: usize| {
        let names = pointers::names(&row.items[node]);
        widest.max(width(&cells[node])).max(width(&names) + 1)
    };
    let start = |node: usize| -> usize {
        let before = (0..cells.len()).filter(|&other| places[other].column < places[node].column);
        before.map(columns).sum()
    };

    let mut lines = Vec::new();
    let nodes = Vec::from_iter(0..cells.len());
    for level in nodes.chunk_by(|&a, &b| places[a].depth == places[b].depth) {
        // The line below is shown only if it has the name of a pointer.
        let (mut line, mut below) = (String::new(), String::new());
        for &node in level {
            let [left, right] = children[node];
            if let Some(left) = left {
                let corner = start(left) + widest / 2;
                line += &(padding(&line, corner) + "+" + &"-".repeat(start(node) - corner - 1));
                below += &(padding(&below, corner) + "|");
            }
            line += &(padding(&line, start(node)) + &cells[node]);
            below += &(padding(&below, start(node) + 1) + &pointers::names(&row.items[node]));
            if let Some(right) = right {
                let corner = start(right) + (widest - 1) / 2;
                line += &("-".repeat(corner - width(&line)) + "+");
                below += &(padding(&below, corner) + "|");
            }
        }
        lines.push(line);
        lines.extend(below.contains('^').then_some(below));
    }
    lines.extend(row.is_cut.then(|| CUT.to_owned()));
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
