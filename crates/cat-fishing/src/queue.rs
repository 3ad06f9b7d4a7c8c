//! A circular queue.

/// A first-in, first-out queue in an array of fixed size. Its two ends chase each other round
/// the array, so a cell that an item leaves is used again and no item ever shifts.
///
/// ```
/// use cat_fishing::Queue;
///
/// let mut queue = Queue::with_capacity(2);
/// queue.push_back('a');
/// queue.push_back('b');
/// assert!(queue.is_full());
/// assert_eq!(queue.pop_front(), Some('a'));
/// queue.push_back('c'); // The rear wraps round to index 0.
/// assert!(queue.iter().eq(&['b', 'c']));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `push_back`, `pop_front`, `len`, `is_empty`, `is_full` | O(1) |
/// | `with_capacity`, walking with `iter` | O(n) |
#[derive(Debug, Clone)]
pub struct Queue<T> {
    /// One cell always stays free. Otherwise `front == rear` could mean either empty or full.
    cells: Box<[T]>,
    /// The index of the first item.
    front: usize,
    /// The index of the free cell after the last item.
    rear: usize,
    // starter: omit
    /// The items that have been moved into or out of a cell so far.
    pub(crate) moves: u64,
}

impl<T: Copy + Default> Queue<T> {
    /// An empty queue with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> Queue<T> {
        Queue {
            cells: vec![T::default(); capacity + 1].into(),
            front: 0,
            rear: 0,
            // starter: omit
            moves: 0,
        }
    }

    /// The index that follows `index`, where the first cell follows the last.
    pub(crate) fn after(&self, index: usize) -> usize {
        // starter: hole after
        (index + 1) % self.cells.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.front == self.rear
    }

    /// Whether there is no room for another item.
    pub fn is_full(&self) -> bool {
        self.after(self.rear) == self.front
    }

    /// Adds `item` behind all the others.
    ///
    /// # Panics
    ///
    /// If the queue is full, with a message that says `full`.
    pub fn push_back(&mut self, item: T) {
        // starter: hole push_back
        assert!(!self.is_full(), "the queue is full");
        self.cells[self.rear] = item;
        self.rear = self.after(self.rear);
        // starter: omit
        self.moves += 1;
    }

    /// Takes out the item that has waited longest, if there is one.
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

    /// The number of items.
    pub fn len(&self) -> usize {
        // starter: hole len
        // Adding a lap first keeps the difference from going below 0 when the rear has wrapped.
        (self.rear + self.cells.len() - self.front) % self.cells.len()
    }

    /// The items from the front.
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
    /// The indices of the front and the rear.
    pub(crate) fn ends(&self) -> (usize, usize) {
        (self.front, self.rear)
    }

    // starter: omit
    /// The array from index 0, with `None` for each free cell.
    pub(crate) fn layout(&self) -> Vec<Option<T>> {
        let mut layout: Vec<_> = self.iter().copied().map(Some).collect();
        layout.resize(self.cells.len(), None);
        layout.rotate_right(self.front);
        layout
    }

    /// Checks the invariant: both ends are indices of the array. Any such pair is a queue.
    pub fn is_valid(&self) -> bool {
        self.is_an_index(self.front) && self.is_an_index(self.rear)
    }

    fn is_an_index(&self, end: usize) -> bool {
        end < self.cells.len()
    }
}
