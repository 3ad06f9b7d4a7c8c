//! Recognises answers that solve the task, but by another method than the assignment's.

use lab_kit::Text;

use super::own_data::items;
use super::trials::Trials;
use crate::{Attempt, Exam};

/// A wrong program may give a valid answer by chance, but not this many times.
const LEAST_ANSWERS: usize = 3;

/// More are needed if the program has wrong answers of another kind too.
const LEAST_AMONG_OTHERS: usize = 8;

pub(super) struct OtherMethod {
    /// The problem's own advice.
    pub(super) advice: Text<String>,
    /// Whether it applies to every wrong answer to a small input.
    pub(super) explains_all: bool,
}

pub(super) fn find(trials: &Trials) -> Option<OtherMethod> {
    let examiner = &trials.exam.problem.examiner;
    let (mut found, mut unexplained) = (Vec::new(), 0);
    for attempt in trials.small().filter(|made| !made.has_right_logic()) {
        let (question, answer) = (&attempt.question, attempt.answer());
        let printed = items(&answer);
        // The two methods may well give the same items, in which case only the layout differs.
        if !printed.is_empty() && items(&question.expected).starts_with(&printed) {
            continue;
        }
        let advice = examiner.other_method(&question.input, &answer);
        unexplained += usize::from(advice.is_none() || !attempt.has_finished());
        found.extend(shown_by(trials.exam, attempt));
    }
    let least = if unexplained == 0 {
        LEAST_ANSWERS
    } else {
        LEAST_AMONG_OTHERS
    };
    (found.len() >= least).then(|| OtherMethod {
        advice: found[0].to_strings(),
        explains_all: unexplained == 0,
    })
}

/// The problem's advice, if this one answer shows another method.
pub(super) fn shown_by(exam: &Exam, attempt: &Attempt) -> Option<Text> {
    let answer = attempt.answer();
    // An answer such as "no" or "-1" shows no method.
    if !attempt.has_finished() || items(&answer).len() <= 1 {
        return None;
    }
    (exam.problem.examiner).other_method(&attempt.question.input, &answer)
}
