//! The costs that the report measures.

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study, shuffled};

use crate::rules::reversed;

pub(super) const STUDY: Study = Study {
    size: Text::new("numbers", "数的个数"),
    operations: Text::new("pops", "出栈次数"),
    series: &[Series {
        label: Text::new("random numbers", "随机的数"),
        claim: Growth::Linear,
        count: pops,
    }],
};

/// Each number of the answer took one.
fn pops(size: usize, random: &mut Random) -> u64 {
    reversed(&shuffled(size, random)).len() as u64
}
