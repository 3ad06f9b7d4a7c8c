//! Finds one cycle, to show why a topological sort cannot finish.

use crate::Graph;
use crate::sorting::topological_sort;

/// Returns the vertices of one cycle, or `None` if the graph has no cycle. Each vertex has an arc
/// to the next, and the last has an arc to the first. It takes O(n + m) time.
///
/// ```
/// use topo_sort::{Graph, find_cycle};
///
/// let mut graph = Graph::new(3);
/// graph.add_arc(1, 0);
/// graph.add_arc(1, 2);
/// assert_eq!(find_cycle(&graph), None);
/// graph.add_arc(2, 1);
/// assert_eq!(find_cycle(&graph), Some(vec![2, 1])); // 0 is blocked, but not on a cycle.
/// ```
pub fn find_cycle(graph: &Graph) -> Option<Vec<usize>> {
    let blocked = topological_sort(graph).blocked;
    let mut vertex = *blocked.first()?;

    // Following arcs forwards may reach a dead end. Following them backwards cannot, because every
    // blocked vertex has an arc from another blocked vertex.
    let mut blocker = vec![0; graph.vertex_count()];
    for &from in &blocked {
        for to in graph.successors(from) {
            blocker[to] = from;
        }
    }

    // After as many steps as there are blocked vertices, the walk must be on a cycle.
    for _ in 0..blocked.len() {
        vertex = blocker[vertex];
    }
    let mut cycle = vec![vertex];
    let mut previous = blocker[vertex];
    while previous != vertex {
        cycle.push(previous);
        previous = blocker[previous];
    }
    cycle.reverse();
    Some(cycle)
}
