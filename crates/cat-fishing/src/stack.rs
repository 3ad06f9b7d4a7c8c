//! A sequential stack.

/// A last-in, first-out stack in an array of fixed size.
///
/// ```
/// use cat_fishing::Stack;
///
/// let mut stack = Stack::with_capacity(3);
/// for item in ['a', 'b', 'c'] {
///     stack.push(item);
/// }
/// assert_eq!(stack.pop(), Some('c'));
/// assert!(stack.contains(&'a') && !stack.contains(&'c'));
/// assert_eq!(stack.as_slice(), ['a', 'b']);
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `push`, `pop`, `as_slice` | O(1) |
/// | `with_capacity`, `contains` | O(n) |
#[derive(Debug, Clone)]
pub struct Stack<T> {
    /// The bottom is at index 0.
    cells: Box<[T]>,
    /// The number of items, which is also the index of the first free cell.
    len: usize,
}

impl<T: Copy + Default + PartialEq> Stack<T> {
    /// Creates an empty stack with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> Stack<T> {
        Stack {
            cells: vec![T::default(); capacity].into(),
            len: 0,
        }
    }

    /// Pushes `item` onto the stack.
    ///
    /// # Panics
    ///
    /// If the stack is full.
    pub fn push(&mut self, item: T) {
        // starter: hole push
        assert!(self.len < self.cells.len(), "the stack is full");
        self.cells[self.len] = item;
        self.len += 1;
    }

    /// Pops the top item, or returns `None` if the stack is empty.
    pub fn pop(&mut self) -> Option<T> {
        // starter: hole pop
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(self.cells[self.len])
    }

    /// Whether the stack contains `item`. A popped item may remain in its cell, but does not count.
    pub fn contains(&self, item: &T) -> bool {
        self.as_slice().contains(item)
    }

    /// Returns the items from the bottom to the top.
    pub fn as_slice(&self) -> &[T] {
        &self.cells[..self.len]
    }

    /// Checks the invariant: the items fit in the array.
    pub fn is_valid(&self) -> bool {
        self.len <= self.cells.len()
    }
}
