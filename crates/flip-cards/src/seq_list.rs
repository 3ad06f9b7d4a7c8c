//! A sequential list: items side by side in one block of fixed size.

/// A list that keeps its items in order in one array.
///
/// ```
/// use flip_cards::SeqList;
///
/// let mut list = SeqList::with_capacity(3);
/// list.push(10);
/// list.push(30);
/// list.insert(1, 20);
/// assert_eq!(list.as_slice(), [10, 20, 30]);
/// assert_eq!(list.remove(0), Some(10));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `len`, `get_mut`, `push` | O(1) |
/// | `insert`, `remove` | O(n): the items behind the place must move |
#[derive(Debug, Clone)]
pub struct SeqList<T> {
    /// The first `len` cells are the list. What the others hold means nothing.
    cells: Box<[T]>,
    len: usize,
}

impl<T: Copy + Default> SeqList<T> {
    /// An empty list with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> SeqList<T> {
        SeqList {
            cells: vec![T::default(); capacity].into_boxed_slice(),
            len: 0,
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

    /// The item at `index`, counted from 0, if there is one.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // starter: hole get_mut
        if index < self.len {
            Some(&mut self.cells[index])
        } else {
            None
        }
    }

    /// Adds `item` at the end.
    ///
    /// # Panics
    ///
    /// If the list is full.
    pub fn push(&mut self, item: T) {
        self.insert(self.len, item);
    }

    /// Puts `item` at `index`, and moves the items from there on one place back.
    ///
    /// # Panics
    ///
    /// If the list is full, or `index` is greater than its length.
    pub fn insert(&mut self, index: usize, item: T) {
        // starter: hole insert
        assert!(self.len < self.cells.len(), "the list is full");
        assert!(index <= self.len, "the index is past the end");
        // Last item first, or each move would overwrite the next item to be moved.
        for from in (index..self.len).rev() {
            self.cells[from + 1] = self.cells[from];
        }
        self.cells[index] = item;
        self.len += 1;
    }

    /// Takes out the item at `index`, if there is one, and closes the gap.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        // starter: hole remove
        let item = *self.get_mut(index)?;
        for from in index + 1..self.len {
            self.cells[from - 1] = self.cells[from];
        }
        self.len -= 1;
        Some(item)
    }

    /// The items in order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells[..self.len]
    }

    /// Checks the invariant: the list fits in its array. Having no links, it has nothing
    /// else that could break.
    pub fn is_valid(&self) -> bool {
        self.len <= self.cells.len()
    }
}
