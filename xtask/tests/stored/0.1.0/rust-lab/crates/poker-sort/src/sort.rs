//! The order of a hand, and the insertion sort that puts it in that order.
//!
//! ```
//! use poker_sort::{highest_first, insertion_sort};
//!
//! let mut hand = ["C2", "HA", "S2"].map(|card| card.parse().unwrap());
//! insertion_sort(&mut hand, highest_first);
//! assert_eq!(hand.map(|card| card.to_string()), ["HA", "S2", "C2"]);
//! ```
//!
//! | Operation | Time | Extra space |
//! |---|---|---|
//! | [`highest_first`] | O(1) | O(1) |
//! | [`insertion_sort`] | O(n²); O(n) if already in order | O(1) |

use std::cmp::Ordering;

use lab_cards::Card;

/// Says which card comes first in a hand: the higher rank, and between equal ranks the
/// higher suit. `Less` means that `a` comes before `b`.
pub fn highest_first(a: &Card, b: &Card) -> Ordering {
    // Hole 1: Compare two cards
    // Test it: cargo test -p poker-sort hole_1
    todo!("hole 1: highest_first")
}

/// Sorts `items` into the order that `compare` gives. Equal items keep their order.
pub fn insertion_sort<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // Hole 3: Sort by repeated insertion
    // Test it: cargo test -p poker-sort hole_3
    todo!("hole 3: insertion_sort")
}

/// Moves the last item left to its place. The items before it must be in order.
pub(crate) fn insert_last<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // Hole 2: Insert one item into a sorted part
    // Test it: cargo test -p poker-sort hole_2
    todo!("hole 2: insert_last")
}

/// The sort's invariant, true of the part done so far: no item belongs after its right
/// neighbour.
fn is_in_order<T>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> bool {
    items
        .windows(2)
        .all(|pair| compare(&pair[0], &pair[1]) != Ordering::Greater)
}
