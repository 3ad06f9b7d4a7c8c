//! A directed graph stored as adjacency lists.

use std::iter;

/// The vertices are numbered from 0, and each has a linked list of its outgoing arcs, in the order
/// in which they were added. Repeated arcs and self-loops are allowed.
///
/// ```
/// use topo_sort::Graph;
///
/// let mut graph = Graph::new(3);
/// graph.add_arc(0, 2);
/// graph.add_arc(1, 2);
/// graph.add_arc(0, 1);
/// assert!(graph.successors(0).eq([2, 1]));
/// assert_eq!(graph.in_degrees(), [0, 1, 2]);
/// ```
///
/// | Operation | Time, for n vertices and m arcs |
/// |---|---|
/// | `new` | O(n) |
/// | `vertex_count` | O(1) |
/// | `add_arc` | O(1), amortised |
/// | `successors` | O(1) for each |
/// | `in_degrees` | O(n + m) |
#[derive(Debug, Clone)]
pub struct Graph {
    /// One list for each vertex.
    lists: Vec<List>,
    /// The nodes of all the lists. They link by index, so a list can point to both its head and its
    /// tail.
    arcs: Vec<ArcNode>,
}

/// An index into `arcs`. With millions of arcs, using 32 bits here and in `to` halves the memory.
type Link = Option<u32>;

#[derive(Debug, Clone, Copy, Default)]
struct List {
    head: Link,
    /// With the tail, a new arc is appended without traversing the list.
    tail: Link,
}

#[derive(Debug, Clone, Copy)]
struct ArcNode {
    to: u32,
    /// The next arc from the same vertex.
    next: Link,
}

impl Graph {
    /// Creates a graph with the vertices 0 to `vertex_count - 1`, and no arcs.
    pub fn new(vertex_count: usize) -> Graph {
        Graph {
            lists: vec![List::default(); vertex_count],
            arcs: Vec::new(),
        }
    }

    /// Returns the number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.lists.len()
    }

    /// Appends an arc from `from` to `to` at the tail of the list of `from`.
    ///
    /// # Panics
    ///
    /// If `from` or `to` is not a vertex, or if `to` or the number of arcs does not fit in 32 bits.
    pub fn add_arc(&mut self, from: usize, to: usize) {
        // starter: hole add_arc
        assert!(from.max(to) < self.vertex_count(), "no such vertex");
        let new = Some(narrow(self.arcs.len()));
        self.arcs.push(ArcNode {
            to: narrow(to),
            next: None,
        });
        let list = &mut self.lists[from];
        match list.tail {
            Some(tail) => self.arcs[tail as usize].next = new,
            None => list.head = new,
        }
        list.tail = new;
    }

    /// Returns the vertex that each arc from `from` points to, in the order in which the arcs were
    /// added.
    ///
    /// # Panics
    ///
    /// If `from` is not a vertex.
    pub fn successors(&self, from: usize) -> impl Iterator<Item = usize> {
        let indices = self.walk(self.lists[from]);
        indices.map(|index| self.arcs[index as usize].to as usize)
    }

    /// Returns the in-degree of each vertex: the number of arcs that point to it.
    pub fn in_degrees(&self) -> Vec<usize> {
        // starter: hole in_degrees
        let mut in_degrees = vec![0; self.vertex_count()];
        for from in 0..self.vertex_count() {
            for to in self.successors(from) {
                in_degrees[to] += 1;
            }
        }
        in_degrees
    }

    /// Returns the indices of a list's nodes, starting at its head.
    fn walk(&self, list: List) -> impl Iterator<Item = u32> {
        iter::successors(list.head, |&index| self.arcs[index as usize].next)
    }

    /// Checks the invariant: each arc is in exactly one list, and each list ends at its tail.
    pub fn is_valid(&self) -> bool {
        self.indices_are_in_bounds() && self.each_arc_is_in_one_list() && self.tails_are_last()
    }

    fn indices_are_in_bounds(&self) -> bool {
        let heads = self.lists.iter().filter_map(|list| list.head);
        let mut links = heads.chain(self.arcs.iter().filter_map(|arc| arc.next));
        let leads_to_a_vertex = |arc: &ArcNode| (arc.to as usize) < self.vertex_count();
        links.all(|index| (index as usize) < self.arcs.len())
            && self.arcs.iter().all(leads_to_a_vertex)
    }

    /// Stops at the first node that it sees twice, so it also detects a list that forms a circle.
    fn each_arc_is_in_one_list(&self) -> bool {
        let mut is_met = vec![false; self.arcs.len()];
        for index in self.lists.iter().flat_map(|&list| self.walk(list)) {
            if is_met[index as usize] {
                return false;
            }
            is_met[index as usize] = true;
        }
        !is_met.contains(&false)
    }

    fn tails_are_last(&self) -> bool {
        let ends_at_tail = |&list: &List| self.walk(list).last() == list.tail;
        self.lists.iter().all(ends_at_tail)
    }
}

/// Converts `index` to the 32 bits in which it is stored.
fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("an index fits in 32 bits")
}
