//! A singly linked list whose nodes are allocated with `Box`.

use std::fmt::{self, Debug, Formatter};

/// A linked list in which each node owns the next node.
///
/// ```
/// use go_fish::List;
///
/// let mut list = List::new();
/// for number in [1, 2, 3, 4] {
///     list.push_front(number);
/// }
/// assert_eq!(list.find(|&number| number < 3), Some(&2));
/// assert_eq!(list.remove_all(|number| number % 2 == 0), [4, 2]);
/// assert!(list.iter().eq(&[3, 1]));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `push_front`, `pop_front`, `front`, `len` | O(1) |
/// | `find`, `remove_all`, traversal with `iter` | O(n) |
pub struct List<T> {
    head: Link<T>,
    len: usize,
}

type Link<T> = Option<Box<Node<T>>>;

struct Node<T> {
    item: T,
    next: Link<T>,
}

impl<T> List<T> {
    /// Creates an empty list.
    pub fn new() -> List<T> {
        List { head: None, len: 0 }
    }

    /// Returns the number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.head.is_none()
    }

    /// Returns the item at the head, or `None` if the list is empty.
    pub fn front(&self) -> Option<&T> {
        self.head.as_ref().map(|node| &node.item)
    }

    /// Inserts `item` at the head.
    pub fn push_front(&mut self, item: T) {
        // starter: hole push_front
        let next = self.head.take();
        self.head = Some(Box::new(Node { item, next }));
        self.len += 1;
    }

    /// Removes and returns the item at the head, or returns `None` if the list is empty.
    pub fn pop_front(&mut self) -> Option<T> {
        // starter: hole pop_front
        let node = self.head.take()?;
        self.head = node.next;
        self.len -= 1;
        Some(node.item)
    }

    /// Returns the first item from the head for which `is_wanted` is true, or `None` if there is
    /// none.
    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<&T> {
        // starter: hole find
        let mut link = &self.head;
        while let Some(node) = link {
            if is_wanted(&node.item) {
                return Some(&node.item);
            }
            link = &node.next;
        }
        None
    }

    /// Removes every item for which `is_wanted` is true, and returns them in order from head to
    /// tail.
    pub fn remove_all(&mut self, is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
        // starter: hole remove_all
        let mut removed = Vec::new();
        // Pointing at the link, instead of the previous node, means that the head is not a special
        // case.
        let mut link = &mut self.head;
        loop {
            if let Some(node) = link.take_if(|node| is_wanted(&node.item)) {
                // Do not advance: the node that takes this place has not been tested yet.
                *link = node.next;
                self.len -= 1;
                removed.push(node.item);
            } else if let Some(node) = link {
                link = &mut node.next;
            } else {
                return removed;
            }
        }
    }

    /// Returns the items from head to tail.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { link: &self.head }
    }

    /// Checks the invariant: `len` equals the number of nodes. Ownership already makes a cycle
    /// impossible.
    pub fn is_valid(&self) -> bool {
        self.iter().count() == self.len
    }
}

/// Frees the nodes in a loop. Rust's default `drop` would recurse once for each node, and a long
/// list would overflow the call stack.
impl<T> Drop for List<T> {
    fn drop(&mut self) {
        let mut link = self.head.take();
        while let Some(node) = link {
            link = node.next;
        }
    }
}

impl<T> Default for List<T> {
    fn default() -> List<T> {
        List::new()
    }
}

impl<T: Debug> Debug for List<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// An iterator over a [`List`], starting at its head.
pub struct Iter<'a, T> {
    link: &'a Link<T>,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let node = self.link.as_ref()?;
        self.link = &node.next;
        Some(&node.item)
    }
}
