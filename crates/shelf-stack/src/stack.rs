//! A sequential stack with a fixed capacity.

/// A last-in, first-out stack that holds up to a fixed number of items.
///
/// ```
/// use shelf_stack::Stack;
///
/// let mut stack = Stack::with_capacity(3);
/// stack.push('a');
/// stack.push('b');
/// assert_eq!(stack.room(), 1);
/// assert_eq!(stack.pop(), Some('b'));
/// assert_eq!(stack.top(), Some('a'));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `with_capacity(c)` | O(c) |
/// | `push`, `pop`, `top`, `len`, `room` | O(1) |
#[derive(Debug, Clone)]
pub struct Stack<T> {
    /// The bottom is cell 0. A free cell holds `None`.
    cells: Box<[Option<T>]>,
    /// The number of items, which is also the index of the first free cell.
    len: usize,
}

impl<T: Copy> Stack<T> {
    /// Creates an empty stack with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> Stack<T> {
        let cells = vec![None; capacity].into();
        Stack { cells, len: 0 }
    }

    /// Returns the number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns how many more items would fit.
    pub fn room(&self) -> usize {
        self.cells.len() - self.len
    }

    /// Pushes `item` onto the stack.
    ///
    /// # Panics
    ///
    /// If the stack is full.
    pub fn push(&mut self, item: T) {
        // starter: hole push
        assert!(self.room() > 0, "the stack is full");
        self.cells[self.len] = Some(item);
        self.len += 1;
    }

    /// Pops the top item, or returns `None` if the stack is empty.
    pub fn pop(&mut self) -> Option<T> {
        // starter: hole pop
        if self.is_empty() {
            return None;
        }
        self.len -= 1;
        self.cells[self.len].take()
    }

    /// Returns the top item without removing it, or `None` if the stack is empty.
    pub fn top(&self) -> Option<T> {
        self.iter().next()
    }

    /// Returns the items from the top down.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.cells[..self.len].iter().rev().flatten().copied()
    }

    /// Checks the invariant: exactly the first `len` cells are filled.
    pub fn is_valid(&self) -> bool {
        self.len <= self.cells.len() && self.has_no_gap() && self.is_free_above_the_top()
    }

    fn has_no_gap(&self) -> bool {
        self.cells[..self.len].iter().all(Option::is_some)
    }

    fn is_free_above_the_top(&self) -> bool {
        self.cells[self.len..].iter().all(Option::is_none)
    }
}
