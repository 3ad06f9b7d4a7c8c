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

/// This many outputs are searched for an echo. The later ones are long.
const MOST_ECHOES: usize = 25;

/// Changes each right verdict that is a coincidence into a wrong answer.
pub(super) fn discount(attempts: &mut [Attempt]) {
    let finished = attempts.iter().filter(|made| made.has_finished());
    let right = finished.clone().filter(|made| made.verdict.is_right());
    let is_mostly_wrong = 2 * right.count() < finished.count();
    let answers = attempts.iter().map(|made| &made.question.expected).unique();
    let mut outputs = attempts.iter().map(|made| &made.run.stdout);
    let solves_nothing = is_mostly_wrong
        && answers.count() >= FEWEST_ANSWERS
        && (outputs.all_equal() || only_echoes(attempts));
    let is_doubted = is_mostly_wrong || prints_every_answer(attempts);
    for made in attempts.iter_mut().filter(|made| made.verdict.is_right()) {
        if solves_nothing || (is_doubted && is_short_and_among_text(made)) {
            made.verdict = Verdict::WrongAnswer;
            made.is_coincidence = true;
        }
    }
}

/// Whether the data of every output end with the last line of its input.
fn only_echoes(attempts: &[Attempt]) -> bool {
    let finished = attempts.iter().filter(|made| made.has_finished());
    finished.take(MOST_ECHOES).all(|made| {
        let last_line = data(made.typed.lines().last().unwrap_or_default());
        !last_line.is_empty() && data(&made.run.stdout).ends_with(&last_line)
    })
}

fn data(text: &str) -> Vec<&str> {
    let tokens = tokens::split(text).into_iter();
    let data = tokens.filter(|token| token.kind == tokens::Kind::Datum);
    data.map(|token| token.text).collect()
}

fn is_short_and_among_text(attempt: &Attempt) -> bool {
    if attempt.verdict != Verdict::Presentation || attempt.found.is_some() {
        return false;
    }
    let length = tokens::split(&attempt.question.expected).len();
    length < LONG_ANSWER && tokens::split(&attempt.run.stdout).len() > length
}

/// Whether nearly every output would also pass for another case's answer, or for its own backwards.
fn prints_every_answer(attempts: &[Attempt]) -> bool {
    let short = attempts.iter().filter(|made| is_short_and_among_text(made));
    let short = short.unique_by(|made| &made.question.expected);
    let short = short.take(MOST_COMPARED).collect_vec();
    let passes = |made: &Attempt, other: &Attempt| {
        compare(&other.question.expected, &made.run.stdout) != Likeness::Different
    };
    let pairs = short.iter().array_combinations();
    let alike = pairs.clone().filter(|[a, b]| passes(a, b) && passes(b, a));
    let backwards = short.iter().filter_map(|made| {
        let items = made.question.expected.split_whitespace();
        let (answer, backwards) = (items.clone().join(" "), items.rev().join(" "));
        (answer != backwards).then(|| compare(&backwards, &made.run.stdout))
    });
    let (without, with): (Vec<_>, Vec<_>) = backwards.partition(|&it| it == Likeness::Different);
    3 * alike.count() > 2 * pairs.count() || with.len() > 2 * without.len().max(1)
}
