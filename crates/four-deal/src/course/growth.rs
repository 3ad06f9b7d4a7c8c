//! The costs that the report measures. A pack is too small to show growth, so these use numbers.

use std::cell::Cell;

use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study, Survey, shuffled};

use crate::{SeqList, bubble_sort};

pub(super) const STUDY: Study = Study {
    size: Text::new("items", "元素个数"),
    operations: Text::new("comparisons", "比较次数"),
    series: &[
        Series {
            label: Text::new("bubble sort, shuffled", "冒泡排序，随机次序"),
            claim: Growth::Quadratic,
            count: |size, random| comparisons(shuffled(size, random)),
        },
        Series {
            label: Text::new("bubble sort, in order", "冒泡排序，已经有序"),
            claim: Growth::Linear,
            count: |size, _| comparisons((0..size).collect()),
        },
    ],
};

pub(super) const SURVEY: Survey = Survey {
    title: Text::new(
        "The cost of emptying a sequential list, by the place of deletion",
        "在不同位置删除时，删空顺序表的代价",
    ),
    count: Text::new("Items moved", "元素的移动次数"),
    along: (
        Text::new("place (%)", "删除位置（%）"),
        &[0, 25, 50, 75, 100],
    ),
    lines: (Text::new("length", "表长"), &[13, 26, 52]),
    measure: moves,
};

fn comparisons(mut numbers: Vec<usize>) -> u64 {
    let comparisons = Cell::new(0);
    bubble_sort(&mut numbers, |a, b| {
        comparisons.update(|count| count + 1);
        a.cmp(b)
    });
    comparisons.get()
}

/// The number of moves needed to empty a list, if each deletion is at `percent` of its length.
fn moves(percent: usize, length: usize) -> u64 {
    let mut list = SeqList::with_capacity(length);
    (0..length).for_each(|item| list.push(item));
    while !list.is_empty() {
        list.remove((list.len() - 1) * percent / 100);
    }
    list.moves
}
