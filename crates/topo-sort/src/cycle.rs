//! Finding one cycle, to show why a sort is blocked.

use crate::Graph;
use crate::sorting::topological_sort;

/// The vertices of one cycle, if there is any, in O(n + m) time. Each has an arc to the next,
/// and the last to the first.
///
/// ```
/// use topo_sort::{Graph, find_cycle};
///
/// let mut graph = Graph::new(3);
/// graph.add_arc(1, 0);
/// graph.add_arc(1, 2);
/// assert_eq!(find_cycle(&graph), None);
/// graph.add_arc(2, 1);
/// assert_eq!(find_cycle(&graph), Some(vec![2, 1])); // 0 is blocked, but on no cycle.
/// ```
pub fn find_cycle(graph: &Graph) -> Option<Vec<usize>> {
    let blocked = topological_sort(graph).blocked;
    let mut vertex = *blocked.first()?;

    // Going forwards may reach a dead end. Going backwards cannot, since a vertex is blocked
    // only by an arc from a blocked vertex.
    let mut blocker = vec![0; graph.vertex_count()];
    for &from in &blocked {
        for to in graph.successors(from) {
            blocker[to] = from;
        }
    }

    // After as many steps as there are blocked vertices, the walk is going round a cycle.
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
