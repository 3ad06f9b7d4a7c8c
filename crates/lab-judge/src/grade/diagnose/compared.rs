//! A run, ready to be compared with the behaviour of many known mistakes.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;
use lab_kit::course::Behaviour;

use super::message::message;
use super::other_method;
use crate::compare::is_run_together;
use crate::{Attempt, Exam, Likeness, Verdict};

/// Holds what is the same for every mistake, so that the output is not read again for each.
pub(super) struct Compared<'a> {
    pub(super) attempt: &'a Attempt,
    /// How close it is to the right answer.
    pub(super) to_right: Likeness,
    /// It prints a message that no passing run does.
    pub(super) has_message: bool,
    /// Its answer is valid, but comes from another method than the assignment's.
    pub(super) has_other_method: bool,
    answer: String,
    /// Most mistakes give the same output on most inputs.
    to_outputs: RefCell<HashMap<String, Likeness>>,
}

impl<'a> Compared<'a> {
    pub(super) fn all(exam: &Exam, attempts: &[&'a Attempt]) -> Vec<Compared<'a>> {
        let compared = |&attempt: &&'a Attempt| Compared {
            attempt,
            to_right: likeness_to_right(attempt),
            has_message: message(attempt, attempts).is_some(),
            has_other_method: other_method::shown_by(exam, attempt).is_some(),
            answer: attempt.answer().into_owned(),
            to_outputs: RefCell::default(),
        };
        attempts.iter().map(compared).collect_vec()
    }

    pub(super) fn has_answer(&self) -> bool {
        !self.answer.trim().is_empty()
    }

    /// How close it is to a solution's `behaviour`.
    pub(super) fn likeness(&self, behaviour: &Behaviour) -> Likeness {
        match behaviour {
            Behaviour::Prints(output) if self.attempt.has_finished() => {
                let mut known = self.to_outputs.borrow_mut();
                *(known.entry(output.clone())).or_insert_with(|| self.likeness_to(output))
            }
            Behaviour::Fails if !self.attempt.has_finished() => Likeness::Same,
            _ => Likeness::Different,
        }
    }

    fn likeness_to(&self, output: &str) -> Likeness {
        match self.attempt.likeness_to(output) {
            Likeness::Different if is_run_together(output, &self.answer) => Likeness::Presentation,
            likeness => likeness,
        }
    }
}

fn likeness_to_right(attempt: &Attempt) -> Likeness {
    match attempt.verdict {
        Verdict::Accepted => Likeness::Same,
        _ if attempt.has_right_logic() => Likeness::Presentation,
        // Such an output may match a mistake's, but it is no sign that the answer is wrong.
        _ if attempt.is_coincidence || attempt.is_buried() => Likeness::Presentation,
        _ => Likeness::Different,
    }
}
