//! Making a failing input as small as it can be and still fail.

use std::collections::HashSet;
use std::time::Duration;

use lab_cards::Random;
use lab_kit::cli::Failure;
use lab_kit::course::Scale;

use crate::{Attempt, Built, Exam};

const MOST_RUNS: usize = 400;

/// Fresh inputs are tried up to this size, and this many of each size.
const FRESH_SIZE: usize = 6;
const FRESH_OF_A_SIZE: usize = 8;

struct Shrinker<'a> {
    exam: &'a Exam,
    built: &'a Built,
    smallest: Attempt,
    tried: HashSet<String>,
    /// The program's CPU time that may still be spent. Java uses it up before the runs.
    time_left: Duration,
    fault: Option<Failure>,
}

/// The smallest attempt that is found with the same verdict as `failure`.
pub(super) fn shrink(exam: &Exam, built: &Built, failure: Attempt) -> Result<Attempt, Failure> {
    let mut shrinker = Shrinker {
        exam,
        built,
        smallest: failure,
        tried: HashSet::new(),
        time_left: built.time_limit,
        fault: None,
    };
    shrinker.step_down();
    // Steps can end in a hollow, from which only a fresh start leads lower.
    while shrinker.start_afresh() {
        shrinker.step_down();
    }
    shrinker.fault.map_or(Ok(shrinker.smallest), Err)
}

impl Shrinker<'_> {
    /// Takes steps that still fail, until none does.
    fn step_down(&mut self) {
        // Steps that have just been in vain mostly would be again, so they wait for a new round.
        let mut skipped = 0;
        while !self.is_spent() {
            let input = self.smallest.question.input.clone();
            let (mut index, mut has_stepped) = (0, false);
            (self.exam.examiner.find_smaller)(&input, &mut |smaller| {
                index += 1;
                has_stepped = index > skipped && self.fails_on(smaller);
                has_stepped || self.is_spent()
            });
            if !has_stepped && skipped == 0 {
                return;
            }
            skipped = if has_stepped { index - 1 } else { 0 };
        }
    }

    /// Says whether a generated input of a smaller size fails too.
    fn start_afresh(&mut self) -> bool {
        let mut random = Random::new(0);
        let Scale { size, value } = self.smallest.question.scale;
        let examiner = self.exam.examiner;
        let sizes = (1..size.min(FRESH_SIZE + 1)).flat_map(|size| [size; FRESH_OF_A_SIZE]);
        sizes
            .map(|size| (examiner.generate)(&mut random, Scale { size, value }))
            .filter(|input| (examiner.scale)(input).size < size)
            .any(|input| self.fails_on(input))
    }

    /// If the program fails on `input` in the same way, that becomes the smallest.
    fn fails_on(&mut self, input: String) -> bool {
        if self.is_spent() || !self.tried.insert(input.clone()) {
            return false;
        }
        let question = self.exam.question(&self.smallest.question.name, input);
        // As after many time-outs: a run that is slow is of no use here.
        match question.and_then(|question| Attempt::make(self.built, question, usize::MAX)) {
            Ok(attempt) => {
                // A run that was stopped may have slept, which takes our time all the same.
                let cost = match attempt.run.ending.status() {
                    Ok(_) => attempt.run.cpu,
                    Err(_) => attempt.run.elapsed,
                };
                self.time_left = self.time_left.saturating_sub(cost);
                let fails_alike = attempt.verdict == self.smallest.verdict;
                if fails_alike {
                    self.smallest = attempt;
                }
                fails_alike
            }
            Err(fault) => {
                self.fault = Some(fault);
                false
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.tried.len() >= MOST_RUNS || self.time_left.is_zero() || self.fault.is_some()
    }
}
