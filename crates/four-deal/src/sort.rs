//! Bubble sort, which stops as soon as a pass finds nothing to swap.

use std::cmp::Ordering;

/// Sorts `items` in the order that `compare` defines, and stops after a pass without a swap. The
/// sort is stable: equal items keep their order.
///
/// ```
/// let mut numbers = [3, 1, 7, 2];
/// four_deal::bubble_sort(&mut numbers, i32::cmp);
/// assert_eq!(numbers, [1, 2, 3, 7]);
/// ```
///
/// | Items | Comparisons | Swaps |
/// |---|---|---|
/// | in order | n − 1 | 0 |
/// | in any order | at most n(n − 1)/2 | one for each inversion |
///
/// It takes O(1) extra space.
pub fn bubble_sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // starter: hole bubble_sort
    // Loop invariant: the items from index `unsorted` on are in their final places.
    for unsorted in (2..=items.len()).rev() {
        let has_swapped = bubble_pass(&mut items[..unsorted], &compare);
        if !has_swapped {
            break;
        }
    }
}

/// Makes one pass from left to right and swaps adjacent items that are out of order. This moves the
/// greatest item to the end. Returns whether it swapped any items.
pub(crate) fn bubble_pass<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) -> bool {
    // starter: hole bubble_pass
    let mut has_swapped = false;
    for right in 1..items.len() {
        // Equal items are not swapped, which makes the sort stable.
        if compare(&items[right - 1], &items[right]) == Ordering::Greater {
            items.swap(right - 1, right);
            has_swapped = true;
        }
    }
    has_swapped
}
