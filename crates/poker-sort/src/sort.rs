//! The order of the cards in a hand, and the insertion sort that produces it.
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

/// Compares two cards: the higher rank comes first, and for equal ranks the higher suit comes
/// first. `Less` means that `a` comes before `b`.
pub fn highest_first(a: &Card, b: &Card) -> Ordering {
    // starter: hole highest_first
    // Ranks and suits compare in ascending order, so `b` goes on the left to reverse that.
    match b.rank.cmp(&a.rank) {
        Ordering::Equal => b.suit.cmp(&a.suit),
        unequal => unequal,
    }
}

/// Sorts `items` in the order that `compare` defines. The sort is stable: equal items keep their
/// order.
pub fn insertion_sort<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // starter: hole insertion_sort
    for next in 1..items.len() {
        debug_assert!(is_in_order(&items[..next], &compare));
        insert_last(&mut items[..=next], &compare);
    }
}

/// Moves the last item left to its correct place. The items before it must already be sorted. Equal
/// items keep their order.
pub(crate) fn insert_last<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // starter: hole insert_last
    let mut gap = items.len() - 1;
    let item = items[gap];
    // Stopping at an equal item makes the sort stable.
    while gap > 0 && compare(&item, &items[gap - 1]) == Ordering::Less {
        items[gap] = items[gap - 1];
        gap -= 1;
    }
    items[gap] = item;
}

/// Whether `items` are sorted. This is the sort's invariant for the part that is done so far.
fn is_in_order<T>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> bool {
    items
        .windows(2)
        .all(|pair| compare(&pair[0], &pair[1]) != Ordering::Greater)
}
