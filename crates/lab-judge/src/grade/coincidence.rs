//! Takes back the credit for an answer that a program prints only by chance.
//!
//! For example, the answer for one person is `1`, which also appears in "Enter password 1:". Where
//! the place of the answer has been learned, that cannot happen. Elsewhere, one output cannot show
//! whether it is the answer, but the outputs on the other cases can.

use itertools::Itertools;

use crate::compare::tokens;
use crate::protocol::LONG_ANSWER;
use crate::{Attempt, Likeness, Verdict, compare};

/// Where fewer answers differ, an honest program may well print the same for every case.
const FEWEST_ANSWERS: usize = 5;

/// This many cases are compared with one another.
const MOST_COMPARED: usize = 10;

/// Changes each right verdict that is a coincidence into a wrong answer.
pub(super) fn discount(attempts: &mut [Attempt]) {
    let finished = attempts.iter().filter(|made| made.has_finished());
    let right = finished.clone().filter(|made| made.verdict.is_right());
    let is_mostly_wrong = 2 * right.count() < finished.count();
    let answers = attempts.iter().map(|made| &made.question.expected).unique();
    let is_constant = is_mostly_wrong
        && answers.count() >= FEWEST_ANSWERS
        && attempts.iter().map(|made| &made.run.stdout).all_equal();
    let is_doubted = is_mostly_wrong || prints_every_answer(attempts);
    for made in attempts.iter_mut().filter(|made| made.verdict.is_right()) {
        if is_constant || (is_doubted && is_short_and_among_text(made)) {
            made.verdict = Verdict::WrongAnswer;
            made.is_coincidence = true;
        }
    }
}

fn is_short_and_among_text(attempt: &Attempt) -> bool {
    if attempt.verdict != Verdict::Presentation || attempt.found.is_some() {
        return false;
    }
    let length = tokens::split(&attempt.question.expected).len();
    length < LONG_ANSWER && tokens::split(&attempt.run.stdout).len() > length
}

/// Whether, for nearly every two cases, each output would also pass for the other's answer.
fn prints_every_answer(attempts: &[Attempt]) -> bool {
    let short = attempts.iter().filter(|made| is_short_and_among_text(made));
    let short = short.unique_by(|made| &made.question.expected);
    let short = short.take(MOST_COMPARED).collect_vec();
    let passes = |made: &Attempt, other: &Attempt| {
        compare(&other.question.expected, &made.run.stdout) != Likeness::Different
    };
    let pairs = short.iter().array_combinations();
    let alike = pairs.clone().filter(|[a, b]| passes(a, b) && passes(b, a));
    3 * alike.count() > 2 * pairs.count()
}
