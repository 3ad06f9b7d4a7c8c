//! A static linked list, and one pass of radix sort on it.

use std::iter;

/// The index of a cell, or `None` at the end of a chain. A `u32` keeps the cells small.
pub(crate) type Link = Option<u32>;

/// A linked list in an array: each cell holds the index of the next cell. Sorting changes only
/// these indices, and never moves an item.
///
/// ```
/// use radix_deck::StaticList;
///
/// let mut list = StaticList::new([31, 12, 21]);
/// list.sort_pass(10, |number| number % 10);
/// list.sort_pass(10, |number| number / 10);
/// assert!(list.iter().eq(&[12, 21, 31]));
/// ```
///
/// | Operation | Time | Extra space |
/// |---|---|---|
/// | `new`, traversal with `iter` | O(n) | O(1) |
/// | `sort_pass` with r buckets | O(n + r) | O(r) |
#[derive(Debug, Clone)]
pub struct StaticList<T> {
    cells: Vec<Cell<T>>,
    head: Link,
}

#[derive(Debug, Clone)]
struct Cell<T> {
    item: T,
    next: Link,
}

/// A queue that is linked through the list's own cells. An empty bucket is `None`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bucket {
    pub(crate) head: u32,
    pub(crate) tail: u32,
}

impl<T> StaticList<T> {
    /// Stores `items` and links them in the given order.
    ///
    /// # Panics
    ///
    /// If the number of items does not fit in a `u32`.
    pub fn new(items: impl IntoIterator<Item = T>) -> StaticList<T> {
        // starter: hole new
        let unlinked = |item| Cell { item, next: None };
        let mut cells: Vec<_> = items.into_iter().map(unlinked).collect();
        let len = u32::try_from(cells.len()).expect("a link can reach every cell");
        // Go through the cells backwards, and insert each at the head.
        let mut head = None;
        for index in (0..len).rev() {
            cells[index as usize].next = head;
            head = Some(index);
        }
        StaticList { cells, head }
    }

    /// Sorts by one digit. Items with equal digits keep their order.
    ///
    /// # Panics
    ///
    /// If `digit` returns a value that is not less than `radix`.
    pub fn sort_pass(&mut self, radix: usize, digit: impl Fn(&T) -> usize) {
        let buckets = self.distribute(radix, digit);
        self.collect(&buckets);
    }

    /// Distributes: traverses the list, and appends each cell to the bucket for its digit.
    pub(crate) fn distribute(
        &mut self,
        radix: usize,
        digit: impl Fn(&T) -> usize,
    ) -> Vec<Option<Bucket>> {
        // starter: hole distribute
        let mut buckets: Vec<Option<Bucket>> = vec![None; radix];
        let mut link = self.head.take();
        while let Some(index) = link {
            let cell = &mut self.cells[index as usize];
            // The cell is about to become a tail, so read its old link first.
            link = cell.next.take();
            let alone = Bucket {
                head: index,
                tail: index,
            };
            let bucket = &mut buckets[digit(&cell.item)];
            *bucket = Some(self.join(*bucket, alone));
        }
        buckets
    }

    /// Collects: joins the non-empty buckets into one list, lowest digit first, and updates the
    /// head.
    pub(crate) fn collect(&mut self, buckets: &[Option<Bucket>]) {
        // starter: hole collect
        let mut chain = None;
        for &bucket in buckets.iter().flatten() {
            chain = Some(self.join(chain, bucket));
        }
        self.head = chain.map(|chain| chain.head);
    }

    /// Links `back` to the tail of `front`, which may be empty, and returns the joined chain.
    pub(crate) fn join(&mut self, front: Option<Bucket>, back: Bucket) -> Bucket {
        // starter: hole join
        let Some(front) = front else {
            return back;
        };
        self.cells[front.tail as usize].next = Some(back.head);
        Bucket {
            head: front.head,
            tail: back.tail,
        }
    }

    /// Returns the items in the order of the links.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            cells: &self.cells,
            link: self.head,
        }
    }

    /// Returns the index of the first cell of the list.
    pub(crate) fn head(&self) -> Link {
        self.head
    }

    /// Returns each cell's item and link, in the order of the array.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&T, Link)> {
        self.cells.iter().map(|cell| (&cell.item, cell.next))
    }

    /// Returns the index and the item of each cell in `bucket`. It is valid only before collecting.
    pub(crate) fn cells_in(&self, bucket: Option<Bucket>) -> impl Iterator<Item = (u32, &T)> {
        let head = bucket.map(|bucket| bucket.head);
        let indices = iter::successors(head, |&index| self.cells[index as usize].next);
        indices.map(|index| (index, &self.cells[index as usize].item))
    }

    /// Checks the invariant: the links pass through every cell exactly once, and then end.
    pub fn is_valid(&self) -> bool {
        self.links_are_in_bounds() && self.chain_has_every_cell_once()
    }

    fn links_are_in_bounds(&self) -> bool {
        let links = self.cells.iter().map(|cell| cell.next).chain([self.head]);
        links
            .flatten()
            .all(|index| (index as usize) < self.cells.len())
    }

    /// A chain that visited a cell twice would never end, so it is enough to check the length.
    fn chain_has_every_cell_once(&self) -> bool {
        self.iter().take(self.cells.len() + 1).count() == self.cells.len()
    }
}

/// An iterator that follows the links of a [`StaticList`].
#[derive(Debug, Clone)]
pub struct Iter<'a, T> {
    cells: &'a [Cell<T>],
    link: Link,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let cell = &self.cells[self.link? as usize];
        self.link = cell.next;
        Some(&cell.item)
    }
}
