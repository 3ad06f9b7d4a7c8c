//! The costs that the report measures.

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::method::Method;
use crate::problem::in_order;
use crate::row::Row;
use crate::rule::Rule;

pub(super) const STUDY: Study = Study {
    size: Text::new("cards", "牌数"),
    operations: Text::new("cards visited", "访问牌的次数"),
    series: &[
        Series {
            label: Text::new("testing every card", "逐张判断"),
            claim: Growth::Quadratic,
            count: |size, _| after_all_bases(size, Method::Test).tests,
        },
        Series {
            label: Text::new("stepping by the base", "按基数跳步"),
            claim: Growth::Linearithmic,
            count: steps,
        },
    ],
};

/// The method that steps by the base turns every card that it visits.
fn steps(size: usize, _: &mut Random) -> u64 {
    let row = after_all_bases(size, Method::Step);
    row.cards().map(|card| u64::from(card.turns)).sum()
}

fn after_all_bases(size: usize, method: Method) -> Row {
    let mut row = Row::new(&in_order(size), Rule::Position, method);
    (2..=size).for_each(|base| row.turn(base));
    row
}
