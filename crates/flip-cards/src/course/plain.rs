//! A second solution, which counts each card's turns, and can make each known mistake.

use lab_kit::course::{Behaviour, Variant};

use super::mistakes::*;
use crate::Problem;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let count = problem.numbers.len();
    let mut bases = 2..=problem.last_base;
    if variant.makes(STOPS_ONE_BASE_EARLY) {
        bases = 2..=problem.last_base - 1;
    } else if variant.makes(BASES_START_AT_ONE) {
        bases = 1..=problem.last_base;
    } else if variant.makes(IGNORES_LAST_BASE) {
        bases = 2..=count;
    }

    let mut face_up = Vec::new();
    for (position, &number) in (1_usize..).zip(&problem.numbers) {
        let mut tested = position;
        if variant.makes(POSITIONS_FROM_ZERO) || variant.makes(STEPS_FROM_ZERO) {
            tested = position - 1;
        } else if variant.makes(TURNS_BY_NUMBER) {
            tested = number as usize;
        }
        let is_missed = (variant.makes(STEPS_FROM_ZERO) && position == 1)
            || (variant.makes(MISSES_LAST_CARD) && position == count);
        let turns = bases.clone().filter(|&base| tested.is_multiple_of(base));
        if is_missed || turns.count().is_multiple_of(2) {
            if variant.makes(PRINTS_POSITIONS) {
                face_up.push(position.to_string());
            } else {
                face_up.push(number.to_string());
            }
        }
    }
    // A correct answer is never empty, so the assignment does not say how to print one.
    if face_up.is_empty() {
        return Behaviour::Varies;
    }
    Behaviour::Prints(face_up.join(" ") + "\n")
}
