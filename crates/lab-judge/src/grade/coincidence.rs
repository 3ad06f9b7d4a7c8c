//! Distinguishes a real answer among other text from text that only happens to look like it.
//!
//! For example, the answer for one person is `1`, which also appears in "Enter password 1:". A
//! single output cannot show whether that is the answer, but the outputs on other cases can.

use itertools::Itertools;

use crate::compare::{Place, bare_length, places};
use crate::{Attempt, Verdict};

/// A longer answer is not printed by chance.
const LONGEST_ANSWER_BYTES: usize = 200;

/// How many of the program's other outputs are looked at, and how long they may be.
const MOST_OTHERS: usize = 7;
const LONGEST_OUTPUT_BYTES: usize = 16 << 10;

/// Changes each `presentation` verdict that is a coincidence into a wrong answer.
pub(super) fn discount(attempts: &mut [Attempt]) {
    let found = attempts.iter().positions(|made| {
        made.verdict == Verdict::Presentation
            && made.question.expected.len() <= LONGEST_ANSWER_BYTES
            && is_coincidence(made, attempts)
    });
    for index in found.collect_vec() {
        attempts[index].verdict = Verdict::WrongAnswer;
        attempts[index].is_coincidence = true;
    }
}

fn is_coincidence(suspect: &Attempt, all: &[Attempt]) -> bool {
    let answer = &*suspect.question.expected;
    // An answer with words in it is not printed by chance either.
    let Some(length @ 1..) = bare_length(answer) else {
        return false;
    };
    let mut candidates = places(answer, &suspect.run.stdout);
    if candidates.iter().any(Place::is_whole_output) {
        return false;
    }

    // Choose cases whose answers have a different length. In their outputs, a place of this shape
    // cannot be the answer.
    let others = all.iter().filter(|made| {
        made.has_finished()
            && made.run.stdout.len().max(made.question.expected.len()) <= LONGEST_OUTPUT_BYTES
            && bare_length(&made.question.expected) != Some(length)
    });
    let others = others.take(MOST_OTHERS);
    let others = others
        .map(|it| places(answer, &it.run.stdout))
        .collect_vec();
    candidates.retain(|place| !is_in_most(place, &others));

    let right = all.iter().filter(|made| made.verdict.is_right()).count();
    if 2 * right >= all.len() {
        return !candidates.iter().any(|place| place.is_right);
    }
    // For a program that is mostly wrong, only the last place counts, since the program may echo
    // its input first.
    let is_answer = |place: &Place| place.is_right && (place.is_last || !others.is_empty());
    !candidates.last().is_some_and(is_answer)
}

/// Whether most of the other outputs have the same place, which suggests that it is a prompt.
fn is_in_most(place: &Place, others: &[Vec<Place>]) -> bool {
    let is_same = |other: &Place| other.surroundings == place.surroundings;
    let having = others.iter().filter(|places| places.iter().any(is_same));
    2 * having.count() > others.len()
}
