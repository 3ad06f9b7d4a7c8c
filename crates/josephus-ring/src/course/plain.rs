//! A second solution, which uses an array and can make each known mistake.

use lab_kit::course::{Behaviour, Variant};

use super::mistakes::*;
use crate::Problem;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut people: Vec<(usize, usize)> = (1..).zip(problem.passwords.clone()).collect();
    let mut count = problem.first_count;
    if variant.makes(NO_PREDECESSOR) && (count - 1).is_multiple_of(people.len()) {
        // If the steps are whole laps, the pointer stays unset only in a program that skips laps.
        let is_certain = count == 1 && people.len() > 1;
        return if is_certain {
            Behaviour::Fails
        } else {
            Behaviour::Varies
        };
    }

    let mut order = Vec::new();
    let mut at = 0;
    while !people.is_empty() {
        let mut steps = count - 1;
        if variant.makes(COUNT_BECOMES_ZERO) && count.is_multiple_of(people.len()) {
            steps = 0;
        } else if variant.makes(COUNTS_ONE_TOO_FAR) {
            steps = count;
        } else if variant.makes(COUNTS_ONE_AS_TWO) && count == 1 {
            steps = 1;
        }
        at = (at + steps) % people.len();
        let (number, password) = people.remove(at);
        if variant.makes(PRINTS_PASSWORD) {
            order.push(password.to_string());
        } else {
            order.push(number.to_string());
        }

        if variant.makes(TAKES_NEXT_PASSWORD) && !people.is_empty() {
            (_, count) = people[at % people.len()];
        } else if variant.makes(KEEPS_REMAINDER) {
            count = (count - 1) % (people.len() + 1) + 1;
        } else if !variant.makes(KEEPS_FIRST_COUNT) {
            count = password;
        }
    }
    if variant.makes(FORGETS_LAST_PERSON) {
        order.pop();
    }
    Behaviour::Prints(order.join(" ") + "\n")
}
