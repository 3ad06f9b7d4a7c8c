//! The stepping method for a very long row, with one bit for each card.
//!
//! It makes the same steps as [`turn_multiples`](crate::method::turn_multiples). But ten million
//! cards fill 80 MB in the sequential list, so nearly every step waits for memory. Their bits fill
//! about 1 MB, and stay in the processor's cache.

use lab_kit::Settings;

use crate::Problem;
use crate::method::Method;
use crate::rule::Rule;

/// A sequential list of this many cards still fits in the cache.
const MOST_FOR_THE_LIST: usize = 100_000;

const WORD_BITS: usize = u64::BITS as usize;

pub(crate) fn is_better_for(problem: &Problem, settings: &Settings) -> bool {
    problem.numbers.len() > MOST_FOR_THE_LIST
        && settings.get::<Method>() == Method::Step
        && matches!(settings.get::<Rule>(), Rule::Position)
}

/// Like [`crate::face_up_after`].
pub(crate) fn face_up_after(numbers: &[u32], last_base: usize) -> Vec<u32> {
    // A position's bit is set while its card is face down.
    let mut words = vec![0_u64; numbers.len() / WORD_BITS + 1];
    for base in 2..=last_base {
        let mut position = base;
        while position <= numbers.len() {
            words[position / WORD_BITS] ^= 1 << (position % WORD_BITS);
            position += base;
        }
    }
    let is_face_up =
        |position: usize| words[position / WORD_BITS] >> (position % WORD_BITS) & 1 == 0;
    let face_up = (1..).zip(numbers).filter(|&(at, _)| is_face_up(at));
    face_up.map(|(_, &number)| number).collect()
}
