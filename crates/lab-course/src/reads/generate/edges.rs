//! Makes the edges of a graph.

use std::collections::HashSet;

use itertools::Itertools;
use lab_kit::text;

use super::{Generator, MOST_BYTES, Stop, Style};
use crate::reads::description::Column;
use crate::reads::graph::Graph;

impl Graph {
    /// The fewest and the most edges that the rules allow.
    pub(super) fn possible_edges(&self, vertices: usize) -> (usize, usize) {
        let tree = vertices.saturating_sub(1);
        let pairs = self.possible_pairs(vertices);
        let most = match (self.is_forest(), self.repeats && pairs > 0) {
            (true, _) => tree,
            (_, true) => usize::MAX,
            _ => pairs,
        };
        (if self.connected { tree } else { 0 }, most)
    }

    /// How many different edges there could be.
    fn possible_pairs(&self, vertices: usize) -> usize {
        let ordered = vertices.saturating_mul(vertices.saturating_sub(1));
        let pairs = if self.has_both_directions() {
            ordered
        } else {
            ordered / 2
        };
        pairs.saturating_add(if self.loops { vertices } else { 0 })
    }

    fn is_forest(&self) -> bool {
        self.acyclic && !self.directed
    }

    /// Otherwise every edge is made from a lower vertex to a higher one, which closes no cycle.
    fn has_both_directions(&self) -> bool {
        self.directed && !self.acyclic
    }

    fn allows(&self, from: usize, to: usize) -> bool {
        if from == to {
            self.loops
        } else {
            from < to || self.has_both_directions()
        }
    }
}

impl Generator<'_> {
    /// The starts and the ends of `count` edges.
    pub(super) fn edges(
        &mut self,
        graph: &Graph,
        count: usize,
        column: &Column,
    ) -> Result<[Vec<String>; 2], Stop> {
        let vertices = graph.vertices.count(&self.latest.numbers)?;
        let (least, most) = graph.possible_edges(vertices);
        if !(least..=most).contains(&count) {
            let name = &column.name;
            let why = text!(
                "the rules for `{name}` allow no graph with {vertices} vertices and {count} edges",
                "按 `{name}` 的规则，不存在有 {vertices} 个顶点、{count} 条边的图",
            );
            return Err(Stop::Impossible(why.into()));
        }
        // A larger graph gets its edges among its first vertices, so that no array is huge.
        let vertices = vertices.min(MOST_BYTES);
        let mut edges = self.tree(graph, vertices, count);
        self.add_edges(graph, vertices, count, &mut edges);

        let mut numbers = (graph.first..).take(vertices).collect_vec();
        if !matches!(self.style, Style::Path | Style::Star | Style::Smallest) && vertices > 0 {
            // The root of the tree stays first, so that a search from there reaches every vertex.
            let kept = usize::from(!graph.acyclic);
            self.random.shuffle(&mut numbers[kept..]);
            self.random.shuffle(&mut edges);
            for (from, to) in &mut edges {
                if !graph.directed && self.random.pick(&[false, true]) {
                    std::mem::swap(from, to);
                }
            }
        }
        let number = |vertex: usize| numbers[vertex].to_string();
        let ends = edges.iter().map(|&(from, to)| (number(from), number(to)));
        let (starts, ends) = ends.unzip();
        Ok([starts, ends])
    }

    /// The first edges, if the rules or the style call for a tree.
    fn tree(&mut self, graph: &Graph, vertices: usize, count: usize) -> Vec<(usize, usize)> {
        let is_shaped = matches!(self.style, Style::Path | Style::Star);
        if !(is_shaped || graph.connected || graph.is_forest()) {
            return Vec::new();
        }
        let edge_to = |vertex: usize| match self.style {
            Style::Path => (vertex - 1, vertex),
            Style::Star => (0, vertex),
            _ => (self.random.number(0..=vertex - 1), vertex),
        };
        let mut edges = (1..vertices).map(edge_to).collect_vec();
        if !is_shaped {
            self.random.shuffle(&mut edges);
        }
        edges.truncate(count);
        edges
    }

    fn add_edges(
        &mut self,
        graph: &Graph,
        vertices: usize,
        count: usize,
        edges: &mut Vec<(usize, usize)>,
    ) {
        let mut seen: HashSet<_> = edges.iter().copied().collect();
        // In a dense graph, most random pairs would already be edges.
        if !graph.repeats && count > graph.possible_pairs(vertices) / 2 {
            let pairs = (0..vertices).cartesian_product(0..vertices);
            let free =
                pairs.filter(|&(from, to)| graph.allows(from, to) && !seen.contains(&(from, to)));
            let mut free = free.collect_vec();
            self.random.shuffle(&mut free);
            edges.extend(&free[..count - edges.len()]);
        }
        while edges.len() < count {
            let [from, to] = [(); 2].map(|()| self.random.number(0..=vertices - 1));
            if graph.allows(from, to) && (graph.repeats || seen.insert((from, to))) {
                edges.push((from, to));
            }
        }
    }
}
