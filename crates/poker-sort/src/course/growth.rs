//! The costs that the report measures.

use std::cell::Cell;

use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study, shuffled};

use crate::sort::insert_last;

pub(super) const STUDY: Study = Study {
    size: Text::new("items", "元素个数"),
    operations: Text::new("comparisons", "比较次数"),
    series: &[
        Series {
            label: Text::new("shuffled", "随机次序"),
            claim: Growth::Quadratic,
            count: |size, random| comparisons(shuffled(size, random)),
        },
        Series {
            label: Text::new("already in order", "已经有序"),
            claim: Growth::Linear,
            count: |size, _| comparisons((0..size).collect()),
        },
    ],
};

/// It sorts numbers, since a hand never has more than 13 cards.
fn comparisons(mut items: Vec<usize>) -> u64 {
    let count = Cell::new(0);
    // `insertion_sort` is not used, because a debug build would also count its invariant check.
    for next in 1..items.len() {
        insert_last(&mut items[..=next], |a, b| {
            count.update(|count| count + 1);
            a.cmp(b)
        });
    }
    count.get()
}
