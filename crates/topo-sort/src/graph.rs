//! A directed graph in adjacency lists.

use std::iter;

/// Vertices numbered from 0, each with a linked list of the arcs that leave it. A list keeps
/// its arcs in the order in which they were added. Repeated arcs and loops are allowed.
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
    /// One for each vertex.
    lists: Vec<List>,
    /// The nodes of all the lists. They link by index, so a list can hold on to both its ends.
    arcs: Vec<ArcNode>,
}

/// An index into `arcs`. With millions of arcs, 32 bits here and in `to` halve the memory.
type Link = Option<u32>;

#[derive(Debug, Clone, Copy, Default)]
struct List {
    head: Link,
    /// Saves walking along the list for each new arc.
    tail: Link,
}

#[derive(Debug, Clone, Copy)]
struct ArcNode {
    to: u32,
    /// The next arc that leaves the same vertex.
    next: Link,
}

impl Graph {
    /// A graph with the vertices 0 to `vertex_count - 1`, and no arcs.
    pub fn new(vertex_count: usize) -> Graph {
        Graph {
            lists: vec![List::default(); vertex_count],
            arcs: Vec::new(),
        }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.lists.len()
    }

    /// Adds an arc at the tail of the list of `from`.
    ///
    /// # Panics
    ///
    /// If either end is no vertex, or if `to` or the number of arcs outgrows 32 bits.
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

    /// Where each arc that leaves `from` leads, in the order in which they were added.
    ///
    /// # Panics
    ///
    /// If `from` is no vertex.
    pub fn successors(&self, from: usize) -> impl Iterator<Item = usize> {
        let indices = self.walk(self.lists[from]);
        indices.map(|index| self.arcs[index as usize].to as usize)
    }

    /// For each vertex, the number of arcs that lead to it.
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

    /// The indices of a list's nodes, from its head.
    fn walk(&self, list: List) -> impl Iterator<Item = u32> {
        iter::successors(list.head, |&index| self.arcs[index as usize].next)
    }

    /// Checks the invariant: each arc is in one list, and each list ends at its tail.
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

    /// Stops at the first node that is met twice, so a list that runs in a circle is found too.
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

/// `index` as it is stored.
fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("an index fits in 32 bits")
}
