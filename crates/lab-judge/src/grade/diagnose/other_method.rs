//! Recognises answers that solve the task, but by another method than the assignment's.

use lab_kit::Text;

use super::own_data::items;
use super::trials::Trials;
use crate::{Attempt, Exam};

/// A wrong program may give a valid answer by chance, but not this many times.
const LEAST_ANSWERS: usize = 3;

/// The problem's own advice, if it applies to every wrong answer to a small input.
pub(super) fn find(trials: &Trials) -> Option<Text<String>> {
    let examiner = &trials.exam.problem.examiner;
    let mut found = Vec::new();
    for attempt in trials.small().filter(|made| !made.has_right_logic()) {
        let (question, answer) = (&attempt.question, attempt.answer());
        let printed = items(&answer);
        // The two methods may well give the same items, in which case only the layout differs.
        if !printed.is_empty() && items(&question.expected).starts_with(&printed) {
            continue;
        }
        let advice = examiner.other_method(&question.input, &answer);
        advice.filter(|_| attempt.has_finished())?;
        found.extend(shown_by(trials.exam, attempt));
    }
    (found.len() >= LEAST_ANSWERS).then(|| found[0].to_strings())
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
