//! Recognises a program that shows a menu, or ignores its input.

use itertools::Itertools;

use crate::{Attempt, ReviewFlag, Verdict, regex};

/// Only the start of the output is searched. A menu comes first, and may be repeated forever.
const MENU_CHARACTERS: usize = 4000;

/// Only a program that gets most cases wrong is flagged.
pub(super) fn flags(attempts: &[Attempt]) -> Vec<ReviewFlag> {
    let wrong = attempts
        .iter()
        .filter(|made| !made.verdict.is_right())
        .collect_vec();
    if 2 * wrong.len() <= attempts.len() {
        return Vec::new();
    }
    if wrong.iter().all(|made| shows_menu(made)) {
        return vec![ReviewFlag::Menu];
    }
    // A program that fails early also leaves its input unread, and prints the same each time.
    let has_always_finished = attempts.iter().all(Attempt::has_finished);
    let outputs = attempts.iter().map(|made| made.run.stdout.trim());
    let is_constant = outputs.clone().all_equal() && outputs.clone().all(|text| !text.is_empty());
    let never_reads = attempts.iter().all(|made| !made.run.has_read);
    // A program that opens /dev/stdin seems never to read, but it does get cases right.
    let is_ever_right = attempts
        .iter()
        .any(|made| made.verdict == Verdict::Accepted);
    if has_always_finished && (is_constant || (never_reads && !is_ever_right)) {
        return vec![ReviewFlag::IgnoresInput];
    }
    Vec::new()
}

/// Whether the output has a typical menu word, and entries that differ in label and text.
fn shows_menu(Attempt { question, run, .. }: &Attempt) -> bool {
    let start: String = run.stdout.chars().take(MENU_CHARACTERS).collect();
    let menu_word = regex!(r"(?i)菜单|选择|选项|退出|menu|choose|choice|select|option|exit|quit");
    // In the middle of a line, a label needs punctuation after it. Otherwise `第 1 个密码` would count
    // as an entry.
    let entry = regex!(
        r"(?mx)
          (?: ^[^\w\n]* ([0-9A-Ea-e]) [^\w\n]+ | \W ([0-9A-Ea-e]) [.、．)）\]】>-]+ \x20* )
          ([^\W\d]{2,})"
    );
    let entries = entry
        .captures_iter(&start)
        .map(|found| found.extract::<2>().1);
    // An answer's own lines may start with a number and a word.
    let entries = entries.filter(|[_, word]| !question.expected.contains(word));
    let (labels, words): (Vec<_>, Vec<_>) = entries.map(|[label, word]| (label, word)).unzip();
    menu_word.is_match(&start) && !labels.iter().all_equal() && !words.iter().all_equal()
}
