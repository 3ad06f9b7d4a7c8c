//! Making a failing input as small as it can be and still fail.

use std::collections::HashSet;
use std::time::Duration;

use lab_cards::Random;
use lab_kit::cli::Failure;
use lab_kit::course::{Examiner, Scale};

use crate::{Attempt, Built, Exam};

const MOST_TRIES: usize = 400;

/// Fresh inputs are tried up to this size, and this many of each size.
const FRESH_SIZE: usize = 6;
const FRESH_OF_A_SIZE: usize = 8;

struct Shrinker<'a> {
    examiner: Examiner,
    /// Whether an input fails. `None` ends the search.
    fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    smallest: String,
    tried: HashSet<String>,
    is_spent: bool,
}

/// The smallest attempt that is found with the same verdict as `failure`.
pub(super) fn shrink(exam: &Exam, built: &Built, failure: Attempt) -> Result<Attempt, Failure> {
    let (input, verdict) = (failure.question.input.to_string(), failure.verdict);
    let name = failure.question.name.clone();
    // The program's CPU time that may still be spent. Java uses it up before the tries.
    let mut time_left = built.time_limit;
    let mut smallest = Ok(failure);
    smallest_input(exam.examiner, input, &mut |input| {
        if time_left.is_zero() {
            return None;
        }
        let question = exam.question(&name, input.to_owned());
        // As after many time-outs: a run that is slow is of no use here.
        let made = question.and_then(|question| Attempt::make(built, question, usize::MAX));
        let attempt = made.map_err(|fault| smallest = Err(fault)).ok()?;
        time_left = time_left.saturating_sub(cost(&attempt));
        let fails_alike = attempt.verdict == verdict;
        if fails_alike {
            smallest = Ok(attempt);
        }
        Some(fails_alike)
    });
    smallest
}

/// A run that was stopped may have slept, which takes our time all the same.
fn cost(Attempt { run, .. }: &Attempt) -> Duration {
    run.ending.status().map_or(run.elapsed, |_| run.cpu)
}

/// The smallest input that `fails`, of those that are found from a failing `input`.
pub(super) fn smallest_input(
    examiner: Examiner,
    input: String,
    fails: &mut dyn FnMut(&str) -> Option<bool>,
) -> String {
    let mut shrinker = Shrinker {
        examiner,
        fails,
        smallest: input,
        tried: HashSet::new(),
        is_spent: false,
    };
    shrinker.step_down();
    // Steps can end in a hollow, from which only a fresh start leads lower.
    while shrinker.start_afresh() {
        shrinker.step_down();
    }
    shrinker.smallest
}

impl Shrinker<'_> {
    /// Takes steps that still fail, until none does.
    fn step_down(&mut self) {
        // Steps that have just been in vain mostly would be again, so they wait for a new round.
        let mut skipped = 0;
        while !self.is_spent {
            let input = self.smallest.clone();
            let (mut index, mut has_stepped) = (0, false);
            (self.examiner.find_smaller)(&input, &mut |smaller| {
                index += 1;
                has_stepped = index > skipped && self.fails_on(smaller);
                has_stepped || self.is_spent
            });
            if !has_stepped && skipped == 0 {
                return;
            }
            skipped = if has_stepped { index - 1 } else { 0 };
        }
    }

    /// Says whether a generated input of a smaller size fails too.
    fn start_afresh(&mut self) -> bool {
        let (examiner, mut random) = (self.examiner, Random::new(0));
        let Scale { size, value } = (examiner.scale)(&self.smallest);
        let sizes = (1..size.min(FRESH_SIZE + 1)).flat_map(|size| [size; FRESH_OF_A_SIZE]);
        sizes
            .map(|size| (examiner.generate)(&mut random, Scale { size, value }))
            .filter(|input| (examiner.scale)(input).size < size)
            .any(|input| self.fails_on(input))
    }

    /// If `input` fails, it becomes the smallest.
    fn fails_on(&mut self, input: String) -> bool {
        if self.is_spent || !self.tried.insert(input.clone()) {
            return false;
        }
        let fails = (self.fails)(&input);
        self.is_spent = fails.is_none() || self.tried.len() >= MOST_TRIES;
        if fails == Some(true) {
            self.smallest = input;
        }
        fails == Some(true)
    }
}
