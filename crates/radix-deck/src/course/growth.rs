//! The costs that the report measures.

use std::cell::Cell;

use itertools::Itertools;
use lab_cards::{Card, Random};
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::StaticList;
use crate::key::Key;

pub(super) const STUDY: Study = Study {
    size: Text::new("cards", "牌数"),
    operations: Text::new("basic steps", "基本操作次数"),
    series: &[
        Series {
            label: Text::new(
                "radix sort: cells and buckets visited",
                "基数排序：访问结点和桶",
            ),
            claim: Growth::Linear,
            count: visits,
        },
        Series {
            label: Text::new("merge sort: comparisons", "归并排序：比较"),
            claim: Growth::Linearithmic,
            count: |size, random| merge_sort(&random.cards(size)).1,
        },
    ],
};

fn visits(size: usize, random: &mut Random) -> u64 {
    let (mut list, count) = (StaticList::new(random.cards(size)), Cell::new(0));
    for key in Key::Suit.passes() {
        let buckets = list.distribute(key.radix(), |&card| {
            count.update(|count| count + 1);
            key.digit(card)
        });
        list.collect(&buckets);
        count.update(|count| count + buckets.len() as u64);
    }
    count.get()
}

/// Returns the sorted cards and the number of comparisons. The library's sort is not used, because
/// its number of comparisons may differ between releases of Rust.
fn merge_sort(cards: &[Card]) -> (Vec<Card>, u64) {
    if cards.len() < 2 {
        return (cards.to_vec(), 0);
    }
    let (left, right) = cards.split_at(cards.len() / 2);
    let ((left, on_the_left), (right, on_the_right)) = (merge_sort(left), merge_sort(right));
    let mut comparisons = on_the_left + on_the_right;
    let merged = left.into_iter().merge_by(right, |a, b| {
        comparisons += 1;
        (a.suit, a.rank) <= (b.suit, b.rank)
    });
    (merged.collect(), comparisons)
}
