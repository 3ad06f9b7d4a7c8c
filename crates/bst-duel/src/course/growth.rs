//! The costs that the report measures.

use std::cell::Cell;

use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study, shuffled};

use crate::Tree;
use crate::extras::trace::Key;

pub(super) const STUDY: Study = Study {
    size: Text::new("keys", "关键字个数"),
    operations: Text::new("comparisons in building the tree", "建树时的比较次数"),
    series: &[
        Series {
            label: Text::new("keys in order", "按递增次序插入"),
            claim: Growth::Quadratic,
            count: |size, _| comparisons((0..size).collect()),
        },
        Series {
            label: Text::new("keys in random order", "按随机次序插入"),
            claim: Growth::Linearithmic,
            count: |size, random| comparisons(shuffled(size, random)),
        },
    ],
};

/// The keys are numbers, since the game has too few cards.
fn comparisons(keys: Vec<usize>) -> u64 {
    let (comparisons, mut tree) = (&Cell::new(0), Tree::new());
    for item in keys {
        tree.insert(Key { item, comparisons });
    }
    comparisons.get()
}
