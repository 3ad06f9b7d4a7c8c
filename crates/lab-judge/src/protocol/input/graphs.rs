//! Other ways to type a graph than as a list of edges. Each has one row for each vertex.

use itertools::Itertools;

use super::parts::Part;

/// A matrix for more vertices would be megabytes long, and so is not typed.
const MOST_VERTICES_IN_A_MATRIX: usize = 500;

/// Stands for no edge in a matrix, and ends a list of successors.
const NONE: &str = "0";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rows {
    /// An adjacency matrix. Of two edges between the same vertices, it has room for the later.
    Matrix,
    /// The vertex's successors, and an end mark.
    Successors,
}

impl Rows {
    /// Whether such rows can say all that `edges` do.
    pub(super) fn suit(self, edges: &Part) -> bool {
        self == Rows::Matrix || (edges.is_directed && edges.width() == 2)
    }

    pub(super) fn of(self, edges: &Part, vertices: usize) -> Vec<Vec<&str>> {
        let mut rows = match self {
            Rows::Matrix if vertices > MOST_VERTICES_IN_A_MATRIX => return Vec::new(),
            Rows::Matrix => vec![vec![NONE; vertices]; vertices],
            Rows::Successors => vec![vec![NONE]; vertices],
        };
        let index = |vertex: &String| {
            let index = vertex.parse::<usize>().ok()?.checked_sub(1)?;
            (index < vertices).then_some(index)
        };
        for edge in edges.items.chunks(edges.width()) {
            let Some((from, to)) = index(&edge[0]).zip(index(&edge[1])) else {
                continue;
            };
            if self == Rows::Successors {
                let end = rows[from].len() - 1;
                rows[from].insert(end, &edge[1]);
            } else {
                rows[from][to] = edge.get(2).map_or("1", String::as_str);
                if !edges.is_directed {
                    rows[to][from] = rows[from][to];
                }
            }
        }
        rows
    }

    /// Takes the rows from `items`, and gives the edges as lines like those of `model`.
    pub(super) fn edges<'a>(
        self,
        model: &Part,
        vertices: usize,
        items: &mut impl Iterator<Item = &'a str>,
    ) -> Option<Vec<String>> {
        let mut edges = Vec::new();
        for from in 1..=vertices {
            for column in 1.. {
                let item = items.next()?;
                match self {
                    Rows::Successors if item == NONE => break,
                    Rows::Successors => edges.push(format!("{from} {item}")),
                    Rows::Matrix if item == NONE || (column < from && !model.is_directed) => {}
                    Rows::Matrix => {
                        let edge = [from.to_string(), column.to_string(), item.to_owned()];
                        edges.push(edge.iter().take(model.width()).join(" "));
                    }
                }
                if self == Rows::Matrix && column == vertices {
                    break;
                }
            }
        }
        Some(edges)
    }
}
