//! Recognises what a program does wrong: a known mistake, showing a menu, or ignoring its input.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::course::Behaviour;

use crate::{Attempt, Exam, KnownMistake, Likeness, ReviewFlag, Verdict, compare, regex};

/// Only the start of the output is searched. A menu comes first, and may be repeated forever.
const MENU_CHARACTERS: usize = 4000;

/// A known mistake that matches a program's behaviour.
#[derive(Debug, Clone)]
pub struct Diagnosis {
    /// The mistake.
    pub mistake: KnownMistake,
    /// The match is based on crashes or time-outs, which another fault could cause too.
    pub is_only_likely: bool,
}

impl Exam {
    /// The known mistake that behaves like the program on every small case, if exactly one does.
    pub(super) fn diagnose(&self, attempts: &[Attempt]) -> Result<Option<Diagnosis>, Failure> {
        let small = attempts.iter().filter(|made| self.is_small(&made.question));
        let small = small.collect_vec();
        let all_small = self.questions.iter().filter(|asked| self.is_small(asked));
        if small.len() < all_small.count() {
            return Ok(None);
        }
        let mut matches = Vec::new();
        for mistake in self.problem.examiner.mistakes() {
            matches.extend(self.behaves_as(mistake, &small)?);
        }
        Ok(matches.into_iter().exactly_one().ok())
    }

    fn behaves_as(
        &self,
        mistake: &KnownMistake,
        attempts: &[&Attempt],
    ) -> Result<Option<Diagnosis>, Failure> {
        let (mut has_same_output, mut has_same_failure) = (false, false);
        for attempt in attempts {
            let Attempt { question, run, .. } = attempt;
            match self
                .problem
                .examiner
                .behaviour(&question.input, Some(mistake))?
            {
                Behaviour::Prints(output) if attempt.has_finished() => {
                    let to_variant = compare(&output, &run.stdout);
                    let to_right = question.check(&run.stdout)?;
                    if to_variant < to_right.max(Likeness::Presentation) {
                        return Ok(None);
                    }
                    // A case is evidence only if the output is closer to the mistake's output than
                    // to the right answer.
                    has_same_output |= to_variant > to_right;
                }
                Behaviour::Fails if !attempt.has_finished() => has_same_failure = true,
                Behaviour::Varies => {}
                _ => return Ok(None),
            }
        }
        Ok((has_same_output || has_same_failure).then(|| Diagnosis {
            mistake: mistake.clone(),
            is_only_likely: has_same_failure,
        }))
    }
}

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
