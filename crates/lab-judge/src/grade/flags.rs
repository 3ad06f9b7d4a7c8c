//! Flags a program that shows a menu, ignores its input, or could not be understood.

use itertools::Itertools;

use crate::protocol::Menu;
use crate::{Attempt, ReviewFlag, Verdict, regex};

/// Only the start of an output is searched for words.
const MOST_WORDS: usize = 200;

/// A program that mostly crashes is judged as if it had printed something this many times.
const FEWEST_HEARD: usize = 6;

/// Only a program that gets most cases wrong is flagged. `is_unlearned` says that its protocol was
/// looked for in vain, and `wants_more` that it asks for much more than the assignment's input.
pub(super) fn flags(attempts: &[Attempt], is_unlearned: bool, wants_more: bool) -> Vec<ReviewFlag> {
    let wrong = attempts.iter().filter(|made| !made.verdict.is_right());
    let wrong = wrong.collect_vec();
    if 2 * wrong.len() <= attempts.len() {
        return Vec::new();
    }
    if wrong.iter().all(|made| shows_menu(made)) {
        return vec![ReviewFlag::Menu];
    }
    // A program that fails early also leaves its input unread, and prints the same each time.
    let has_always_finished = attempts.iter().all(Attempt::has_finished);
    // A case may have all its data in files, and then there is nothing to ignore.
    let has_input = |made: &&Attempt| {
        made.question.files.given.is_empty() && !made.question.input.trim().is_empty()
    };
    let with_input = attempts.iter().filter(has_input).collect_vec();
    let is_constant = is_constant(&with_input);
    let never_reads = !with_input.is_empty() && attempts.iter().all(|made| !made.run.has_read);
    // A program that opens /dev/stdin seems never to read, but it does get cases right.
    let is_ever_right = attempts
        .iter()
        .any(|made| made.verdict == Verdict::Accepted);
    if has_always_finished && (is_constant || (never_reads && !is_ever_right)) {
        return vec![ReviewFlag::IgnoresInput];
    }
    // A program that prints only what an answer may have is following the assignment, and is wrong.
    // The words that report a missing file are ours.
    let is_talking = |made: &&&Attempt| !made.run.lacks_a_file && has_own_words(made, attempts);
    let talking = wrong.iter().filter(is_talking).count();
    // A crash loses what has not been flushed, so a silent crash shows nothing.
    let is_heard = |made: &&&Attempt| made.has_finished() || !made.run.stdout.is_empty();
    let heard = wrong.iter().filter(is_heard).count();
    let is_mostly_talking = 2 * talking > heard.max(FEWEST_HEARD.min(wrong.len()));
    if is_unlearned && !is_ever_right && (is_mostly_talking || wants_more) {
        return vec![ReviewFlag::NotUnderstood];
    }
    Vec::new()
}

fn shows_menu(Attempt { question, run, .. }: &Attempt) -> bool {
    Menu::find(&run.stdout, &question.expected).is_some()
}

/// Whether `attempt` has printed a word that is in no input or answer of `all`.
fn has_own_words(attempt: &Attempt, all: &[Attempt]) -> bool {
    let words = regex!(r"[^\W\d_]{2,}").find_iter(&attempt.run.stdout);
    words
        .take(MOST_WORDS)
        .map(|it| it.as_str())
        .unique()
        .any(|word| {
            let mut questions = all.iter().map(|made| &made.question);
            !questions.any(|it| it.expected.contains(word) || it.input.contains(word))
        })
}

/// Whether the program always prints the same text. That shows nothing if it had only one or two
/// answers to find, as in a student's check on the public cases.
fn is_constant(attempts: &[&Attempt]) -> bool {
    const LEAST_ANSWERS: usize = 3;
    let answers = attempts.iter().map(|made| &made.question.expected).unique();
    let has_output = |made: &&Attempt| !made.run.stdout.trim().is_empty() && !made.run.lacks_a_file;
    answers.count() >= LEAST_ANSWERS
        && attempts.iter().all(has_output)
        && attempts.iter().map(|it| it.run.stdout.trim()).all_equal()
}
