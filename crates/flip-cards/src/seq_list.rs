//! A sequential list: the items are stored next to each other in an array of fixed size.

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
/// | `insert`, `remove` | O(n): the items after that place must move |
#[derive(Debug, Clone)]
pub struct SeqList<T> {
    /// The first `len` cells hold the list. The contents of the other cells are ignored.
    cells: Box<[T]>,
    len: usize,
}

impl<T: Copy + Default> SeqList<T> {
    /// Creates an empty list with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> SeqList<T> {
        SeqList {
            cells: vec![T::default(); capacity].into_boxed_slice(),
            len: 0,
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

    /// Returns a mutable reference to the item at `index`, counted from 0, or `None` if there is no
    /// such item.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // starter: hole get_mut
        if index < self.len {
            Some(&mut self.cells[index])
        } else {
            None
        }
    }

    /// Appends `item` at the end.
    ///
    /// # Panics
    ///
    /// If the list is full.
    pub fn push(&mut self, item: T) {
        self.insert(self.len, item);
    }

    /// Inserts `item` at `index`. The items from there on each move one place towards the end.
    ///
    /// # Panics
    ///
    /// If the list is full, or `index` is greater than its length.
    pub fn insert(&mut self, index: usize, item: T) {
        // starter: hole insert
        assert!(self.len < self.cells.len(), "the list is full");
        assert!(index <= self.len, "the index is past the end");
        // Move the last item first. Otherwise each move would overwrite the next item.
        for from in (index..self.len).rev() {
            self.cells[from + 1] = self.cells[from];
        }
        self.cells[index] = item;
        self.len += 1;
    }

    /// Removes and returns the item at `index`, or returns `None` if there is no such item. The
    /// items after it move forward to close the gap.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        // starter: hole remove
        let item = *self.get_mut(index)?;
        for from in index + 1..self.len {
            self.cells[from - 1] = self.cells[from];
        }
        self.len -= 1;
        Some(item)
    }

    /// Returns the items in order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells[..self.len]
    }

    /// Checks the invariant: the list fits in its array. It has no links, so nothing else can go
    /// wrong.
    pub fn is_valid(&self) -> bool {
        self.len <= self.cells.len()
    }
}
