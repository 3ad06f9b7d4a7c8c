//! A sequential list: items side by side in one array of fixed size.

/// A list that keeps its items in order, with no gap between them.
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
/// | `remove(i)` | O(n): the n − 1 − i items behind it must move |
#[derive(Debug, Clone)]
pub struct SeqList<T> {
    /// The first `len` cells are the list. What the others hold means nothing.
    cells: Box<[T]>,
    len: usize,
    // starter: omit
    /// The work that `remove` has done so far.
    pub(crate) moves: u64,
}

impl<T: Copy + Default> SeqList<T> {
    /// An empty list with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> SeqList<T> {
        SeqList {
            cells: vec![T::default(); capacity].into_boxed_slice(),
            len: 0,
            // starter: omit
            moves: 0,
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

    /// Adds `item` at the end.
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

    /// Takes out the item at `index`, counted from 0, if there is one. The others keep their
    /// order.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        // starter: hole remove
        if index >= self.len {
            return None;
        }
        let item = self.cells[index];
        // Nearest first, or each move would overwrite the next item to be moved.
        for from in index + 1..self.len {
            self.cells[from - 1] = self.cells[from];
            // starter: omit
            self.moves += 1;
        }
        self.len -= 1;
        Some(item)
    }

    /// The items, from the first.
    pub fn as_slice(&self) -> &[T] {
        &self.cells[..self.len]
    }

    /// The items, for changing in place.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells[..self.len]
    }

    /// Checks the invariant: every item has a cell.
    pub fn is_valid(&self) -> bool {
        self.len <= self.cells.len()
    }
}
