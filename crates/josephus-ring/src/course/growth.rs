//! The costs that the report measures.

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::counting::Counting;

pub(super) const STUDY: Study = Study {
    size: Text::new("people", "人数"),
    operations: Text::new("links followed", "指针后移次数"),
    series: &[
        Series {
            label: Text::new("passwords up to a billion", "密码可达十亿"),
            claim: Growth::Quadratic,
            count: |size, random| links(size, 1_000_000_000, random),
        },
        Series {
            label: Text::new("passwords up to 10", "密码不超过 10"),
            claim: Growth::Linear,
            count: |size, random| links(size, 10, random),
        },
    ],
};

fn links(people: usize, highest: usize, random: &mut Random) -> u64 {
    let passwords: Vec<_> = (0..people).map(|_| random.number(1..=highest)).collect();
    let mut counting = Counting::new(passwords[0], &passwords);
    while counting.count_out().is_some() {}
    counting.ring.links_followed
}
