//! A singly linked circular list.

/// A circular list in which each node links to the next. One of the nodes is the front.
///
/// ```
/// use josephus_ring::Ring;
///
/// let mut ring = Ring::new();
/// for item in ['a', 'b', 'c'] {
///     ring.push_back(item);
/// }
/// ring.advance(4); // One full lap, and one more step.
/// assert_eq!(ring.pop_front(), Some('b'));
/// assert!(ring.iter().eq(&['c', 'a']));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `len`, `pop_front` | O(1) |
/// | `push_back` | O(1), amortised |
/// | `advance(k)` | O(k mod n) |
#[derive(Debug, Clone)]
pub struct Ring<T> {
    /// A `Box` has only one owner, so boxes cannot form a circle. The nodes are stored in this
    /// array instead, and link to each other by index. A removed node stays in the array until the
    /// ring is dropped.
    nodes: Vec<Node<T>>,
    /// The node *before* the front, because removing a node means changing its predecessor.
    back: Option<usize>,
    len: usize,
    // starter: omit
    /// How many links `advance` has followed so far.
    pub(crate) links_followed: u64,
}

#[derive(Debug, Clone)]
struct Node<T> {
    item: T,
    next: usize,
}

impl<T: Copy> Ring<T> {
    /// Creates an empty ring.
    pub fn new() -> Ring<T> {
        Ring {
            nodes: Vec::new(),
            back: None,
            len: 0,
            // starter: omit
            links_followed: 0,
        }
    }

    /// Returns the number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Inserts `item` just before the front, so that it becomes the last item.
    pub fn push_back(&mut self, item: T) {
        // starter: hole push_back
        // A new node first links to itself.
        let new = self.nodes.len();
        self.nodes.push(Node { item, next: new });
        if let Some(back) = self.back {
            self.nodes[new].next = self.nodes[back].next;
            self.nodes[back].next = new;
        }
        self.back = Some(new);
        self.len += 1;
    }

    /// Moves the front forward by `steps` nodes. Does nothing if the ring is empty.
    pub fn advance(&mut self, steps: usize) {
        // starter: hole advance
        let Some(mut back) = self.back else {
            return;
        };
        // A full lap changes nothing, so even a billion steps cost less than one lap.
        for _ in 0..steps % self.len {
            back = self.nodes[back].next;
            // starter: omit
            self.links_followed += 1;
        }
        self.back = Some(back);
    }

    /// Removes and returns the front item, or returns `None` if the ring is empty. The next node
    /// becomes the front.
    pub fn pop_front(&mut self) -> Option<T> {
        // starter: hole pop_front
        let back = self.back?;
        let front = self.nodes[back].next;
        if front == back {
            self.back = None;
        } else {
            self.nodes[back].next = self.nodes[front].next;
        }
        self.len -= 1;
        Some(self.nodes[front].item)
    }

    /// Returns each item once, starting at the front.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            ring: self,
            previous: self.back,
        }
    }

    /// Checks the invariant: the links form one circle of `len` nodes.
    pub fn is_valid(&self) -> bool {
        self.links_are_in_bounds() && self.closes_after_len_links()
    }

    fn links_are_in_bounds(&self) -> bool {
        let mut links = self.nodes.iter().map(|node| node.next).chain(self.back);
        links.all(|index| index < self.nodes.len())
    }

    fn closes_after_len_links(&self) -> bool {
        self.iter().take(self.len + 1).count() == self.len
    }
}

impl<T: Copy> Default for Ring<T> {
    fn default() -> Ring<T> {
        Ring::new()
    }
}

/// An iterator that goes around a [`Ring`] once.
#[derive(Debug, Clone)]
pub struct Iter<'a, T> {
    ring: &'a Ring<T>,
    /// `None` after the iterator has returned to its starting point.
    previous: Option<usize>,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let index = self.ring.nodes[self.previous?].next;
        let is_last = Some(index) == self.ring.back;
        self.previous = if is_last { None } else { Some(index) };
        Some(&self.ring.nodes[index].item)
    }
}
