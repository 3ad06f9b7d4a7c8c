//! The rules of an edge list.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lab_kit::text;

use super::Value;
use super::description::Bounds;
use super::expression::{Expression, Known};
use super::keys::{self, Keys};
use crate::Failure;

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) vertices: Expression,
    /// The number of the first vertex.
    pub(super) first: i64,
    pub(super) directed: bool,
    /// Whether an edge may join a vertex to itself.
    pub(super) loops: bool,
    /// Whether the same edge may appear twice.
    pub(super) repeats: bool,
    /// Whether all the vertices must be joined, if the directions are ignored.
    pub(super) connected: bool,
    pub(super) acyclic: bool,
}

type Edge = (i64, i64);

impl Graph {
    pub(super) fn new(vertices: Expression, keys: &Keys) -> Result<Graph, Failure> {
        let first = keys.optional("first", |it| keys::integer(it, 0, 1))?;
        let (directed, acyclic) = (keys.flag("directed")?, keys.flag("acyclic")?);
        Ok(Graph {
            vertices,
            first: first.unwrap_or(1),
            directed,
            // A loop is a cycle, and so is a repeated edge that has no direction.
            loops: keys.flag("loops")? && !acyclic,
            repeats: keys.flag("repeats")? && (directed || !acyclic),
            connected: keys.flag("connected")?,
            acyclic,
        })
    }

    pub(super) fn vertex_bounds(&self) -> Bounds {
        let last = match self.first {
            0 => self
                .vertices
                .clone()
                .operation('-', Expression::Constant(1)),
            _ => self.vertices.clone(),
        };
        let (min, max) = (Some(Expression::Constant(self.first)), Some(last));
        Bounds { min, max }
    }

    /// The same for two edges if one repeats the other.
    pub(super) fn key<T: Ord>(&self, from: T, to: T) -> (T, T) {
        if self.directed || from < to {
            (from, to)
        } else {
            (to, from)
        }
    }

    /// An error has the position of the item at fault.
    pub(super) fn check(&self, value: &Value, known: &Known) -> Result<(), (usize, Failure)> {
        let ends = |column| value.column(column).flat_map(str::parse::<i64>);
        let edges = ends(0).zip(ends(1)).collect_vec();
        let mut seen = HashSet::new();
        for (row, &(from, to)) in edges.iter().enumerate() {
            let index = row * value.field.columns.len();
            if !self.loops && from == to {
                let why = text!(
                    "the edge {from} {to} is a loop, which needs `loops = true` and no `acyclic`",
                    "边 {from} {to} 是自环；如允许自环，须写 `loops = true`，且不能要求 `acyclic`",
                );
                return Err((index, why.into()));
            }
            if !self.repeats && !seen.insert(self.key(from, to)) {
                let why = text!(
                    "the edge {from} {to} appears again; see the keys `repeats` and `directed`",
                    "边 {from} {to} 重复出现；请检查 `repeats` 和 `directed` 的设置",
                );
                return Err((index, why.into()));
            }
        }
        let vertices = self.vertices.count(known).map_err(|why| (0, why))?;
        if self.connected && spanning_edges(&edges) + 1 < vertices {
            return Err((
                0,
                text!("the graph must be connected", "图应是连通的").into(),
            ));
        }
        if self.acyclic && self.has_cycle(&edges) {
            return Err((
                0,
                text!("the graph must have no cycle", "图中不能有回路").into(),
            ));
        }
        Ok(())
    }

    fn has_cycle(&self, edges: &[Edge]) -> bool {
        if !self.directed {
            return spanning_edges(edges) < edges.len();
        }
        // A topological sort removes every edge, unless there is a cycle.
        let mut successors = edges.iter().copied().into_group_map();
        let mut in_degrees = edges.iter().map(|&(_, to)| to).counts();
        let starts = successors.keys().copied();
        let mut free = starts
            .filter(|it| !in_degrees.contains_key(it))
            .collect_vec();
        while let Some(vertex) = free.pop() {
            for next in successors.remove(&vertex).unwrap_or_default() {
                let in_degree = in_degrees.entry(next).or_default();
                *in_degree -= 1;
                if *in_degree == 0 {
                    free.push(next);
                }
            }
        }
        !successors.is_empty()
    }
}

/// The number of edges in a spanning forest, found with disjoint sets.
fn spanning_edges(edges: &[Edge]) -> usize {
    // A root has no entry, so the memory does not depend on the number of vertices.
    let mut parents = HashMap::new();
    for &(from, to) in edges {
        let (from, to) = (root(&mut parents, from), root(&mut parents, to));
        if from != to {
            parents.insert(to, from);
        }
    }
    parents.len()
}

/// Also halves the path to the root, which keeps later searches short.
fn root(parents: &mut HashMap<i64, i64>, mut vertex: i64) -> i64 {
    while let Some(&parent) = parents.get(&vertex) {
        let grandparent = parents.get(&parent).copied().unwrap_or(parent);
        parents.insert(vertex, grandparent);
        vertex = grandparent;
    }
    vertex
}
