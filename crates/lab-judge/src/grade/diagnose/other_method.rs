//! Recognises answers that solve the task, but by another method than the assignment's.

use lab_kit::Text;

use super::own_data::items;
use super::trials::Trials;

/// A wrong program may give a valid answer by chance, but not this many times.
const LEAST_ANSWERS: usize = 3;

/// The problem's own advice, if it applies to every wrong answer to a small input.
pub(super) fn find(trials: &Trials) -> Option<Text<String>> {
    let examiner = &trials.exam.problem.examiner;
    let mut found = Vec::new();
    for attempt in trials.small().filter(|made| !made.verdict.is_right()) {
        let (question, answer) = (&attempt.question, attempt.answer());
        let printed = items(&answer);
        // The two methods may well give the same items, in which case only the layout differs.
        if !printed.is_empty() && items(&question.expected).starts_with(&printed) {
            continue;
        }
        let advice = examiner.other_method(&question.input, &answer);
        let advice = advice.filter(|_| attempt.has_finished())?;
        // An answer such as "no" or "-1" shows no method.
        found.extend((printed.len() > 1).then_some(advice));
    }
    (found.len() >= LEAST_ANSWERS).then(|| found[0].to_strings())
}
