//! A long array of which only the pages that have been changed take memory.
//!
//! A program's stack, heap and globals span many megabytes, and it uses a few kilobytes of them.

use std::ops::Range;

const PAGE_ITEMS: usize = 4096;

/// Every item starts as zero.
#[derive(Debug)]
pub(super) struct Paged<T> {
    /// `None` for a page that is still the same as `zeros`.
    pages: Vec<Option<Vec<T>>>,
    zeros: Vec<T>,
}

impl<T: Copy + Default> Paged<T> {
    pub(super) fn new(length: usize) -> Paged<T> {
        Paged {
            pages: vec![None; length.div_ceil(PAGE_ITEMS)],
            zeros: vec![T::default(); PAGE_ITEMS],
        }
    }

    /// The items in `range`, as one slice for each page.
    pub(super) fn slices(&self, range: Range<usize>) -> impl Iterator<Item = &[T]> + Clone {
        pieces(range).map(|(page, part)| &self.pages[page].as_ref().unwrap_or(&self.zeros)[part])
    }

    pub(super) fn fill(&mut self, range: Range<usize>, value: T) {
        for (page, part) in pieces(range) {
            self.page_to_change(page)[part].fill(value);
        }
    }

    /// Copies `items` to the position `start`.
    pub(super) fn set(&mut self, start: usize, mut items: &[T]) {
        for (page, part) in pieces(start..start + items.len()) {
            let (these, rest) = items.split_at(part.len());
            self.page_to_change(page)[part].copy_from_slice(these);
            items = rest;
        }
    }

    fn page_to_change(&mut self, page: usize) -> &mut [T] {
        self.pages[page].get_or_insert_with(|| self.zeros.clone())
    }
}

/// Each page that `range` covers, and the part of that page.
fn pieces(range: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> + Clone {
    let pages = range.start / PAGE_ITEMS..range.end.div_ceil(PAGE_ITEMS);
    pages.map(move |page| {
        let first = page * PAGE_ITEMS;
        let part = range.start.saturating_sub(first)..(range.end - first).min(PAGE_ITEMS);
        (page, part)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_plain_array_would() {
        let length = 4 * PAGE_ITEMS + 7;
        let (mut paged, mut plain) = (Paged::new(length), vec![0; length]);
        let across_pages = PAGE_ITEMS - 2..2 * PAGE_ITEMS + 3;
        paged.fill(across_pages.clone(), 9);
        plain[across_pages].fill(9);
        for start in [2 * PAGE_ITEMS - 1, length - 3] {
            paged.set(start, &[1, 2, 3]);
            plain[start..start + 3].copy_from_slice(&[1, 2, 3]);
        }
        for range in [0..length, 5..5, PAGE_ITEMS..PAGE_ITEMS, 4000..9000] {
            let items = Vec::from_iter(paged.slices(range.clone()).flatten().copied());
            assert_eq!(items, plain[range]);
        }
        assert_eq!(paged.pages.iter().flatten().count(), 4);
    }
}
