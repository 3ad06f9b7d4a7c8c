//! An answer as a list of labelled items, which is the same whatever words it is printed in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::DataFiles;

use super::clauses::Clause;
use super::notation::Notation;

/// A label with no more values than this may be printed as words, as in "the first player wins".
const MOST_CHOICES: usize = 2;

/// Words are data, and not labels, if there is a phrase of its own for one answer in this many.
const ANSWERS_PER_PHRASE: usize = 4;

/// One fact of an answer.
#[derive(Debug, Clone)]
pub(crate) struct Item {
    /// The assignment's words for it. Empty if it has none.
    pub(crate) label: Arc<str>,
    /// A number, a card or a date. Empty if the words themselves are the fact, as `legal` is.
    pub(crate) value: String,
    /// Where it is printed. This plays no part in comparing items.
    pub(crate) place: Range<usize>,
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.value == other.value && self.label == other.label
    }
}

/// What a problem's answers are made of.
#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    pub(super) notation: Notation,
    /// Each label, with the values that it was seen with.
    labels: BTreeMap<Arc<str>, BTreeSet<String>>,
    /// The words of the answers that are data.
    words: BTreeSet<String>,
    /// Data are labelled by the number of their line, and not by its words.
    is_by_line: bool,
}

impl Vocabulary {
    /// The vocabulary of some different `answers`, to a problem with these data `files`.
    pub(crate) fn of(answers: &[&str], files: &DataFiles, needs_dashes: bool) -> Vocabulary {
        let mut vocabulary = Vocabulary {
            notation: Notation::of(answers),
            ..Vocabulary::default()
        };
        vocabulary.notation.needs_dashes = needs_dashes;
        vocabulary.notation.take_names_from(files, answers);
        let phrases = answers.iter().flat_map(|it| vocabulary.labels_of(it));
        let rare = phrases.counts().into_values().filter(|&it| it == 1).count();
        if answers.len() > 1 && rare >= (answers.len() / ANSWERS_PER_PHRASE).max(2) {
            vocabulary.notation.take_words_as_data(answers);
            let words = answers.iter().flat_map(|it| vocabulary.data_words(it));
            vocabulary.words = words.map(str::to_owned).collect();
        }
        vocabulary.with_labels_of(answers)
    }

    /// A vocabulary that goes by the place of a line, if the `answers` all have the same lines but
    /// in different orders. A program may then call them "pass 1" and "pass 2", or nothing at all.
    pub(crate) fn by_line(&self, answers: &[&str]) -> Option<Vocabulary> {
        let orders = answers.iter().map(|it| self.labels_of(it)).collect_vec();
        let has_a_line_each = |(order, answer): (&Vec<_>, &&str)| {
            order.len() == self.labels.len() && order.len() == answer.lines().count()
        };
        let is_possible = orders.iter().zip(answers).all(has_a_line_each);
        let vocabulary = Vocabulary {
            labels: BTreeMap::new(),
            is_by_line: true,
            ..self.clone()
        };
        (is_possible && !orders.iter().all_equal()).then(|| vocabulary.with_labels_of(answers))
    }

    /// A copy in which these `words` are no data, unless some answer has them.
    pub(crate) fn without<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vocabulary {
        let mut copy = self.clone();
        let words = words.filter(|&it| !self.words.contains(it));
        copy.notation.other_words.extend(words.map(str::to_owned));
        copy
    }

    /// The words of `text` that count as data.
    pub(crate) fn data_words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.notation.data_words(text)
    }

    fn with_labels_of(mut self, answers: &[&str]) -> Vocabulary {
        for answer in answers {
            for Item { label, value, .. } in self.items(answer) {
                self.labels.entry(label).or_default().insert(value);
            }
        }
        self
    }

    fn labels_of(&self, answer: &str) -> Vec<Arc<str>> {
        let items = self.items(answer).into_iter();
        items.map(|item| item.label).unique().collect()
    }

    /// The items of an `answer` in the assignment's form. An empty list has none.
    pub(crate) fn items(&self, answer: &str) -> Vec<Item> {
        let (mut items, no_label) = (Vec::new(), Arc::<str>::from(""));
        let (mut line_number, mut counted) = (1, 0);
        for clause in self.notation.clauses(answer) {
            let label = Arc::<str>::from(clause.label());
            let is_heading = clause.stands_alone() && clause.words.ends_with(':');
            if states_a_fact(&clause) {
                items.push(Item {
                    label: label.clone(),
                    value: String::new(),
                    place: clause.place.clone(),
                });
            }
            for datum in &clause.data {
                let place = datum.place();
                line_number += answer[counted..place.start].matches('\n').count();
                counted = place.start;
                // In `round 3:` on line 3, the number is only a part of the label.
                if !label.is_empty()
                    && datum.line == 0
                    && answer[place.end..].starts_with(':')
                    && datum.text.parse() == Ok(line_number)
                {
                    continue;
                }
                items.push(Item {
                    label: match datum.line == 0 || is_heading {
                        _ if self.is_by_line => format!("#{line_number}").into(),
                        true => label.clone(),
                        false => no_label.clone(),
                    },
                    value: datum.text.to_owned(),
                    place,
                });
            }
        }
        items
    }

    /// Whether the items of `answer` keep all that it says.
    pub(crate) fn can_express(&self, answer: &str) -> bool {
        self.notation.can_express(answer)
    }

    /// `items` as text. If they have the labels of `model`'s items, they take their places in it.
    pub(crate) fn in_layout_of(&self, model: &str, items: &[Item]) -> String {
        let places = self.items(model);
        let shape = |item: &Item| (item.label.clone(), item.value.is_empty());
        if !places.iter().map(shape).eq(items.iter().map(shape)) {
            return as_text(items);
        }
        let (mut text, mut end) = (String::new(), 0);
        for (old, new) in places.iter().zip(items).filter(|(old, new)| old != new) {
            text.extend([&model[end..old.place.start], &new.value]);
            end = old.place.end;
        }
        text + &model[end..]
    }

    /// The label that consists of these `words`, if there is one.
    pub(super) fn label(&self, words: &str) -> Option<&Arc<str>> {
        let (label, _) = self.labels.get_key_value(words)?;
        (!words.is_empty()).then_some(label)
    }

    /// Whether these `words` are a fact by themselves.
    pub(super) fn is_fact(&self, words: &str) -> bool {
        self.labels.get(words).is_some_and(|it| it.contains(""))
    }

    /// Whether a program's `words` could be its way to say `item`.
    pub(super) fn could_say(&self, words: &str, item: &Item) -> bool {
        let has = |label: &str| format!(" {words} ").contains(&format!(" {label} "));
        let is_other_fact = |label: &Arc<str>| self.is_fact(label) && has(label);
        self.is_choice(item) && (has(&item.label) || !self.labels().any(is_other_fact))
    }

    /// Whether words alone could stand for `item`.
    pub(crate) fn is_choice(&self, item: &Item) -> bool {
        let has_few_values = |values: &BTreeSet<String>| values.len() <= MOST_CHOICES;
        item.value.is_empty()
            || (!item.label.is_empty() && self.labels.get(&item.label).is_some_and(has_few_values))
    }

    /// Whether it takes more than words to say these `items`.
    pub(crate) fn has_data(&self, items: &[Item]) -> bool {
        items.iter().any(|item| !self.is_choice(item))
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &Arc<str>> {
        self.labels.keys().filter(|label| !label.is_empty())
    }
}

/// Whether the words of `clause` are neither a heading nor the label of a list.
pub(super) fn states_a_fact(clause: &Clause) -> bool {
    clause.stands_alone() && !clause.words.ends_with(':') && !clause.has_dash
}

/// `items` as text, with a line for each label.
fn as_text(items: &[Item]) -> String {
    let mut text = String::new();
    for line in items.chunk_by(|a, b| a.label == b.label && !a.value.is_empty()) {
        let mut words = vec![match (&*line[0].label, &*line[0].value) {
            (label, value) if label.is_empty() || value.is_empty() => label.to_owned(),
            (label, _) => format!("{label}:"),
        }];
        words.extend(line.iter().map(|item| item.value.clone()));
        text += words.join(" ").trim();
        text.push('\n');
    }
    text
}
