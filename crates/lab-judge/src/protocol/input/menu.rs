//! Recognises a menu by its shape, in any language.

use itertools::Itertools;

use crate::regex;

/// Only the start of the output is searched. A menu comes early, and may be repeated forever.
const MENU_CHARACTERS: usize = 4000;

/// The end of an endless output is looked for in what comes before it. This much is compared.
const WINDOW_BYTES: usize = 1024;

/// The entries of a menu.
#[derive(Debug, Default)]
pub(crate) struct Menu {
    /// The key of each entry, in the order in which they are printed.
    pub(crate) keys: Vec<String>,
    /// Whether no prompt comes before it, so that it is probably shown before any input is read.
    pub(crate) is_first: bool,
    /// The text of one entry, by which the menu is recognised again.
    sample: String,
}

impl Menu {
    /// Entries must differ in both key and text. Lines of the `answer` are no entries.
    pub(crate) fn find(output: &str, answer: &str) -> Option<Menu> {
        let start: String = output.chars().take(MENU_CHARACTERS).collect();
        // In the middle of a line, a key needs punctuation after it. Otherwise `第 1 个密码` would
        // count as an entry.
        let entry = regex!(
            r"(?mx)
              (?: ^[^\w\n]* ([0-9A-Za-z]) [^\w\n]+ | \W ([0-9A-Za-z]) [.、．:：)）\]】>-]+ \x20* )
              # The words stop before a single letter, which is the key of the next entry.
              ([^\W\d] (?: [^\W\d] | [\x20\t]+ (?: [^\W\d\x00-\x7F] | [^\W\d]\x20?[^\W\d] ) )+ )"
        );
        let entries = entry.captures_iter(&start).map(|it| it.extract::<2>());
        let entries = entries.filter(|(_, [_, words])| !answer.contains(words));
        let entries = entries.unique_by(|(_, [key, _])| *key);
        let entries = entries.unique_by(|(_, [_, words])| *words).collect_vec();
        // A menu's keys follow one another, unlike the letters in `n: Enter m: `.
        let keys = entries.iter().map(|(_, [key, _])| (*key).to_owned());
        let keys = keys.collect_vec();
        let has_usual_key = keys.iter().any(|key| "1aAqQ".contains(key));
        if keys.len() < 2 || !has_usual_key {
            return Menu::yes_or_no(&start);
        }
        let before = start.split(entries[0].0).next()?;
        Some(Menu {
            is_first: !has_prompts(before),
            sample: entries[0].0.trim().to_owned(),
            keys,
        })
    }

    /// A first question such as "Start? (y/n)" is a menu of two entries.
    fn yes_or_no(output: &str) -> Option<Menu> {
        let found = regex!(r"(?i)(?-u:\b)(y) ?/ ?(n)(?-u:\b)").captures(output)?;
        let before = &output[..found.get(0)?.start()];
        (!before.contains(char::is_numeric)).then(|| Menu {
            keys: found.extract::<2>().1.map(str::to_owned).to_vec(),
            is_first: true,
            sample: found[0].to_owned(),
        })
    }

    /// How often `output` shows it.
    pub(crate) fn times_in(&self, output: &str) -> usize {
        output.matches(&self.sample).count()
    }

    /// The key that most probably ends the program.
    pub(crate) fn exit(&self) -> Option<&String> {
        let usual = self.keys.iter().find(|it| "0qQ".contains(*it));
        usual.or(self.keys.last())
    }

    /// The keys that may lead to the task.
    pub(crate) fn tasks(&self) -> Vec<&String> {
        let (tasks, exit) = (self.keys.iter(), self.exit());
        // With only two entries, the last may well be the one that prints the answer.
        let is_task = |key: &&String| Some(*key) != exit || (self.keys.len() == 2 && *key != "0");
        tasks.filter(is_task).collect()
    }
}

/// One colon may be in a title.
fn has_prompts(text: &str) -> bool {
    text.matches([':', '：']).count() + usize::from(text.contains(char::is_numeric)) > 1
}

/// What a program printed before it began to ask again and again for input that had ended. `None`
/// if `output` does not end in that way. An endless loop that prints items is no such program.
pub(crate) fn without_endless_prompts(output: &str) -> Option<&str> {
    // The output may have been cut off in the middle of a character.
    let output = output.trim_end_matches('\u{FFFD}');
    let window = output.ceil_char_boundary(output.len().checked_sub(WINDOW_BYTES)?);
    let earlier = &output[..output.floor_char_boundary(output.len() - 1)];
    let period = window - earlier.rfind(&output[window..])?;
    let bytes = output.as_bytes();
    let last_change = (0..window - period).rfind(|&at| bytes[at] != bytes[at + period]);
    let start = output.ceil_char_boundary(last_change.map_or(0, |at| at + 1));

    let first_words = regex!(r"[^\W\d_]+").find(output)?;
    let from = start.max(first_words.end());
    if let Some(again) = output[from..].find(first_words.as_str()) {
        return Some(&output[..from + again]);
    }
    let round = &output[start..output.ceil_char_boundary(start + period)];
    let is_prompt = !round.contains(char::is_numeric) || Menu::find(round, "").is_some();
    (is_prompt && round.contains(char::is_alphabetic)).then(|| &output[..start + round.len()])
}
