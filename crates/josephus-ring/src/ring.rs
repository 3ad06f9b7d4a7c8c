//! A singly linked circular list.

/// Items in a circle, each linked to the next. One of them is the front.
///
/// ```
/// use josephus_ring::Ring;
///
/// let mut ring = Ring::new();
/// for item in ['a', 'b', 'c'] {
///     ring.push_back(item);
/// }
/// ring.advance(4); // Once round, and one more.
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
    /// A `Box` has one owner and so cannot close a circle. Nodes live here instead, and
    /// link by index. A node that is unlinked keeps its place until the ring is dropped.
    nodes: Vec<Node<T>>,
    /// The node *before* the front, since unlinking a node means changing its predecessor.
    back: Option<usize>,
    len: usize,
    // starter: omit
    /// The work that `advance` has done so far.
    pub(crate) links_followed: u64,
}

#[derive(Debug, Clone)]
struct Node<T> {
    item: T,
    next: usize,
}

impl<T: Copy> Ring<T> {
    /// An empty ring.
    pub fn new() -> Ring<T> {
        Ring {
            nodes: Vec::new(),
            back: None,
            len: 0,
            // starter: omit
            links_followed: 0,
        }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds `item` just before the front, so that it is the last to be reached.
    pub fn push_back(&mut self, item: T) {
        // starter: hole push_back
        // A new node starts as a ring of one.
        let new = self.nodes.len();
        self.nodes.push(Node { item, next: new });
        if let Some(back) = self.back {
            self.nodes[new].next = self.nodes[back].next;
            self.nodes[back].next = new;
        }
        self.back = Some(new);
        self.len += 1;
    }

    /// Makes the item `steps` links further on the front.
    pub fn advance(&mut self, steps: usize) {
        // starter: hole advance
        let Some(mut back) = self.back else {
            return;
        };
        // Whole laps change nothing, so even a billion steps cost less than one lap.
        for _ in 0..steps % self.len {
            back = self.nodes[back].next;
            // starter: omit
            self.links_followed += 1;
        }
        self.back = Some(back);
    }

    /// Takes out the front item, if there is one. The item after it becomes the front.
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

    /// The items, once round from the front.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            ring: self,
            previous: self.back,
        }
    }

    /// Checks the invariant: the links make one circle of `len` nodes.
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

/// Goes once round a [`Ring`].
#[derive(Debug, Clone)]
pub struct Iter<'a, T> {
    ring: &'a Ring<T>,
    /// `None` once the walk has come back to where it began.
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
