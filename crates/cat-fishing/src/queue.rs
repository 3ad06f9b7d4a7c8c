//! A circular queue.

/// A first-in, first-out queue in an array of fixed size. The front and the rear wrap around to the
/// start of the array, so freed cells are reused and no item is ever shifted.
///
/// ```
/// use cat_fishing::Queue;
///
/// let mut queue = Queue::with_capacity(2);
/// queue.push_back('a');
/// queue.push_back('b');
/// assert!(queue.is_full());
/// assert_eq!(queue.pop_front(), Some('a'));
/// queue.push_back('c'); // The rear wraps around to index 0.
/// assert!(queue.iter().eq(&['b', 'c']));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `push_back`, `pop_front`, `len`, `is_empty`, `is_full` | O(1) |
/// | `with_capacity`, traversal with `iter` | O(n) |
#[derive(Debug, Clone)]
pub struct Queue<T> {
    /// One cell always stays free. Otherwise `front == rear` could mean either empty or full.
    cells: Box<[T]>,
    /// The index of the first item.
    front: usize,
    /// The index of the free cell after the last item.
    rear: usize,
    // starter: omit
    /// How many times an item has been moved into or out of a cell.
    pub(crate) moves: u64,
}

impl<T: Copy + Default> Queue<T> {
    /// Creates an empty queue with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> Queue<T> {
        Queue {
            cells: vec![T::default(); capacity + 1].into(),
            front: 0,
            rear: 0,
            // starter: omit
            moves: 0,
        }
    }

    /// Returns the index after `index`. After the last cell comes cell 0.
    pub(crate) fn after(&self, index: usize) -> usize {
        // starter: hole after
        (index + 1) % self.cells.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.front == self.rear
    }

    /// Whether the queue is full.
    pub fn is_full(&self) -> bool {
        self.after(self.rear) == self.front
    }

    /// Adds `item` at the rear of the queue.
    ///
    /// # Panics
    ///
    /// If the queue is full. The message contains the word `full`.
    pub fn push_back(&mut self, item: T) {
        // starter: hole push_back
        assert!(!self.is_full(), "the queue is full");
        self.cells[self.rear] = item;
        self.rear = self.after(self.rear);
        // starter: omit
        self.moves += 1;
    }

    /// Removes and returns the front item, or returns `None` if the queue is empty.
    pub fn pop_front(&mut self) -> Option<T> {
        // starter: hole pop_front
        if self.is_empty() {
            return None;
        }
        let item = self.cells[self.front];
        self.front = self.after(self.front);
        // starter: omit
        self.moves += 1;
        Some(item)
    }

    /// Returns the number of items. The rear may have wrapped around to before the front.
    pub fn len(&self) -> usize {
        // starter: hole len
        // Add the array's length first, so that the difference is not negative after the rear
        // wraps.
        (self.rear + self.cells.len() - self.front) % self.cells.len()
    }

    /// Returns the items from the front to the rear.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        let (first_part, wrapped_part) = if self.front <= self.rear {
            (self.front..self.rear, 0..0)
        } else {
            (self.front..self.cells.len(), 0..self.rear)
        };
        let indices = first_part.chain(wrapped_part);
        indices.map(|index| &self.cells[index])
    }

    // starter: omit
    /// Returns the indices of the front and the rear.
    pub(crate) fn ends(&self) -> (usize, usize) {
        (self.front, self.rear)
    }

    // starter: omit
    /// Returns the array from index 0, with `None` for each free cell.
    pub(crate) fn layout(&self) -> Vec<Option<T>> {
        let mut layout: Vec<_> = self.iter().copied().map(Some).collect();
        layout.resize(self.cells.len(), None);
        layout.rotate_right(self.front);
        layout
    }

    /// Checks the invariant: the front and the rear are inside the array. Any such pair of indices
    /// is a valid queue.
    pub fn is_valid(&self) -> bool {
        self.is_an_index(self.front) && self.is_an_index(self.rear)
    }

    fn is_an_index(&self, end: usize) -> bool {
        end < self.cells.len()
    }
}
