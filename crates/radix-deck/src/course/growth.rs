//! The costs that the report measures.

use std::cell::Cell;

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::StaticList;
use crate::key::Key;

pub(super) const STUDY: Study = Study {
    size: Text::new("cards", "牌数"),
    operations: Text::new("cells and buckets visited", "访问结点和桶的次数"),
    series: &[Series {
        label: Text::new("radix sort, both passes", "基数排序（两趟）"),
        claim: Growth::Linear,
        count: visits,
    }],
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
