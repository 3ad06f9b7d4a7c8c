//! A sequential list: the items are stored next to each other in an array of fixed size.

/// A list that keeps its items in order, with no gaps between them.
///
/// ```
/// use four_deal::SeqList;
///
/// let mut list = SeqList::with_capacity(3);
/// for item in ['a', 'b', 'c'] {
///     list.push(item);
/// }
/// assert_eq!(list.remove(0), Some('a'));
/// assert_eq!(list.as_slice(), ['b', 'c']);
/// assert_eq!(list.remove(2), None);
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `len`, `push`, `as_slice`, `as_mut_slice` | O(1) |
/// | `remove(i)` | O(n): the n − 1 − i items after it must move |
#[derive(Debug, Clone)]
pub struct SeqList<T> {
    /// The first `len` cells hold the list. The contents of the other cells are ignored.
    cells: Box<[T]>,
    len: usize,
    // starter: omit
    /// How many items `remove` has moved so far.
    pub(crate) moves: u64,
}

impl<T: Copy + Default> SeqList<T> {
    /// Creates an empty list with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> SeqList<T> {
        SeqList {
            cells: vec![T::default(); capacity].into_boxed_slice(),
            len: 0,
            // starter: omit
            moves: 0,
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

    /// Appends `item` at the end.
    ///
    /// # Panics
    ///
    /// If the list is full.
    pub fn push(&mut self, item: T) {
        // starter: hole push
        assert!(self.len < self.cells.len(), "the list is full");
        self.cells[self.len] = item;
        self.len += 1;
    }

    /// Removes and returns the item at `index`, counted from 0, or returns `None` if there is no
    /// such item. The other items keep their order.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        // starter: hole remove
        if index >= self.len {
            return None;
        }
        let item = self.cells[index];
        // Move the nearest item first. Otherwise each move would overwrite the next item.
        for from in index + 1..self.len {
            self.cells[from - 1] = self.cells[from];
            // starter: omit
            self.moves += 1;
        }
        self.len -= 1;
        Some(item)
    }

    /// Returns the items in order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells[..self.len]
    }

    /// Returns the items, so that they can be changed in place.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells[..self.len]
    }

    /// Checks the invariant: the list fits in its array.
    pub fn is_valid(&self) -> bool {
        self.len <= self.cells.len()
    }
}
