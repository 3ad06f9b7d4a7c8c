//! The costs that the report measures.

use std::cell::Cell;

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study, shuffled};

use crate::List;
use crate::game::BOOK;

pub(super) const STUDY: Study = Study {
    size: Text::new("cards in the list", "链表长度"),
    operations: Text::new("links followed", "指针后移次数"),
    series: &[
        Series {
            label: Text::new("deleting every rank in turn", "依次删除每种点数"),
            claim: Growth::Quadratic,
            count: |size, random| links(size, size / BOOK, random),
        },
        Series {
            label: Text::new("deleting one rank", "删除一种点数"),
            claim: Growth::Linear,
            count: |size, random| links(size, 1, random),
        },
    ],
};

/// The cards are numbers, four for each rank, because a real deck is too small.
fn links(size: usize, ranks_to_delete: usize, random: &mut Random) -> u64 {
    let (mut hand, count) = (List::new(), Cell::new(0));
    for card in shuffled(size, random) {
        hand.push_front(card);
    }
    for rank in 0..ranks_to_delete {
        hand.remove_all(|card| {
            count.update(|count| count + 1);
            card / BOOK == rank
        });
    }
    count.get()
}
