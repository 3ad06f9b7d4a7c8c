//! Making a failing input as small as it can be and still fail.

use std::collections::HashSet;
use std::time::Duration;

use lab_cards::Random;
use lab_course::Failure;
use lab_kit::course::{Examiner, Scale};

use crate::process::time_spent;
use crate::{Attempt, Built, Exam};

const MOST_TRIES: usize = 400;

/// The search may take as long as one case, and this much more for our own share of the work.
const OUR_SHARE: Duration = Duration::from_secs(1);

/// Fresh inputs are tried up to this size, and this many of each size.
const FRESH_SIZE: usize = 6;
const FRESH_OF_A_SIZE: usize = 8;

struct Shrinker<'a> {
    examiner: Examiner,
    /// Whether an input fails. `None` ends the search.
    fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    smallest: String,
    tried: HashSet<String>,
    /// The search ends when [`time_spent`] reaches this.
    deadline: Duration,
    is_spent: bool,
}

/// The smallest attempt that is found with the same verdict as `failure`.
pub(super) fn shrink(exam: &Exam, built: &Built, failure: Attempt) -> Result<Attempt, Failure> {
    let (input, verdict) = (failure.question.input.to_string(), failure.verdict);
    let name = failure.question.name.clone();
    let mut smallest = Ok(failure);
    let budget = built.time_limit + OUR_SHARE;
    smallest_input(exam.examiner, input, budget, &mut |input| {
        let question = exam.question(&name, input.to_owned());
        // As after many time-outs: a run that is slow is of no use here.
        let made = question.and_then(|question| Attempt::make(built, question, usize::MAX));
        let attempt = made.map_err(|fault| smallest = Err(fault)).ok()?;
        let fails_alike = attempt.verdict == verdict;
        if fails_alike {
            smallest = Ok(attempt);
        }
        Some(fails_alike)
    });
    smallest
}

/// The smallest input that `fails`, of those that are found from a failing `input`.
///
/// All the work counts against the `budget`: making inputs, answering them and running them.
pub(super) fn smallest_input(
    examiner: Examiner,
    input: String,
    budget: Duration,
    fails: &mut dyn FnMut(&str) -> Option<bool>,
) -> String {
    let mut shrinker = Shrinker {
        examiner,
        fails,
        smallest: input,
        tried: HashSet::new(),
        deadline: time_spent().saturating_add(budget),
        is_spent: false,
    };
    shrinker.step_down();
    // Steps can end in a hollow, from which only a fresh start leads lower.
    while !shrinker.is_spent && shrinker.start_afresh() {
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
                // Even a step that is skipped has been made, which for a large input is slow.
                self.is_spent |= time_spent() > self.deadline;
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
        self.is_spent =
            fails.is_none() || self.tried.len() >= MOST_TRIES || time_spent() > self.deadline;
        if fails == Some(true) {
            self.smallest = input;
        }
        fails == Some(true)
    }
}
