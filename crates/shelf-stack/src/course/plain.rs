//! A second solution, with no stack, that can make each known mistake.

use lab_kit::course::{Behaviour, Variant};

use super::mistakes::*;
use crate::Problem;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut numbers = problem.numbers.clone();
    if !variant.makes(KEEPS_ORDER) {
        numbers.reverse();
    }
    if variant.makes(LOSES_BOTTOM) {
        numbers.pop();
    } else if variant.makes(LOSES_TOP) {
        numbers.remove(0);
    }
    let goes_on = |number: &&usize| **number > 0 || !variant.makes(STOPS_AT_ZERO);
    let words: Vec<_> = numbers
        .iter()
        .take_while(goes_on)
        .map(usize::to_string)
        .collect();
    Behaviour::Prints(words.join(" ") + "\n")
}
