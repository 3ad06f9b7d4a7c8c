//! Topological sorting with in-degrees.

use crate::Graph;
use crate::stack::Stack;

/// The result of a sort. Each vertex is in exactly one of the two lists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sorted {
    /// The vertices that were output. Each comes after all the vertices that have an arc to it.
    pub order: Vec<usize>,
    /// The vertices that are on a cycle or reachable from one, in ascending order.
    pub blocked: Vec<usize>,
}

/// Outputs every vertex that is not blocked by a cycle, in topological order. It takes O(n + m)
/// time.
///
/// ```
/// use topo_sort::{Graph, topological_sort};
///
/// let mut graph = Graph::new(3);
/// graph.add_arc(2, 0);
/// graph.add_arc(1, 1);
/// let sorted = topological_sort(&graph);
/// assert_eq!(sorted.order, [2, 0]);
/// assert_eq!(sorted.blocked, [1]);
/// ```
pub fn topological_sort(graph: &Graph) -> Sorted {
    // starter: hole topological_sort
    let mut sorting = Sorting::start(graph);
    let mut order = Vec::new();
    while let Some(vertex) = sorting.take_next() {
        order.push(vertex);
    }
    let blocked = sorting.blocked();
    Sorted { order, blocked }
}

/// A sort in progress. It never changes the graph.
pub(crate) struct Sorting<'a> {
    graph: &'a Graph,
    /// The in-degrees, counting only arcs from vertices that have not been output yet.
    pub(crate) in_degrees: Vec<usize>,
    /// The vertices of in-degree 0 that have not been output yet.
    pub(crate) free: Stack,
    // starter: omit
    /// How many arcs `take_next` has followed so far.
    pub(crate) arcs_followed: u64,
}

impl Sorting<'_> {
    /// Computes the in-degrees, and pushes the vertices of in-degree 0 in ascending order.
    pub(crate) fn start(graph: &Graph) -> Sorting<'_> {
        // starter: hole start
        let in_degrees = graph.in_degrees();
        // An in-degree reaches 0 only once, so no vertex is pushed twice.
        let mut free = Stack::with_capacity(graph.vertex_count());
        for (vertex, &in_degree) in in_degrees.iter().enumerate() {
            if in_degree == 0 {
                free.push(vertex);
            }
        }
        Sorting {
            graph,
            in_degrees,
            free,
            // starter: omit
            arcs_followed: 0,
        }
    }

    /// Pops and returns the next vertex to output, or returns `None` if the stack is empty. Reduces
    /// the in-degree of each of its successors, and pushes those that reach 0.
    pub(crate) fn take_next(&mut self) -> Option<usize> {
        // starter: hole take_next
        let from = self.free.pop()?;
        for to in self.graph.successors(from) {
            self.in_degrees[to] -= 1;
            if self.in_degrees[to] == 0 {
                self.free.push(to);
            }
            // starter: omit
            self.arcs_followed += 1;
        }
        Some(from)
    }

    /// Returns the vertices that are still waiting for another vertex, in ascending order.
    pub(crate) fn blocked(&self) -> Vec<usize> {
        // starter: hole blocked
        let vertices = 0..self.graph.vertex_count();
        vertices.filter(|&it| self.in_degrees[it] > 0).collect()
    }
}
