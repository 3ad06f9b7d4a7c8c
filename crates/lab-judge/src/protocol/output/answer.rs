//! An answer as a list of labelled items, which is the same whatever words it is printed in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::clauses::{Clause, Datum, Notation};

/// A label with no more values than this may be printed as words, as in "the first player wins".
const MOST_CHOICES: usize = 2;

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
#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub(super) notation: Notation,
    /// Each label, with the values that it was seen with.
    labels: BTreeMap<Arc<str>, BTreeSet<String>>,
}

impl Vocabulary {
    pub(crate) fn of(answers: &[&str]) -> Vocabulary {
        let mut vocabulary = Vocabulary {
            notation: Notation::of(answers.iter().copied()),
            labels: BTreeMap::new(),
        };
        for answer in answers {
            for Item { label, value, .. } in vocabulary.items(answer) {
                vocabulary.labels.entry(label).or_default().insert(value);
            }
        }
        vocabulary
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
                    && answer[place.end..].starts_with(':')
                    && datum.text.parse() == Ok(line_number)
                {
                    continue;
                }
                let has_label = datum.line == 0 || is_heading;
                items.push(Item {
                    label: if has_label { &label } else { &no_label }.clone(),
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

    /// The data of each clause of an `output`, as items with no label.
    pub(crate) fn runs(&self, output: &str) -> Vec<Vec<Item>> {
        let item = |datum: &Datum| Item {
            label: "".into(),
            value: datum.text.to_owned(),
            place: datum.place(),
        };
        let clauses = self.notation.clauses(output).into_iter();
        let runs = clauses.filter(|clause| !clause.data.is_empty());
        runs.map(|it| it.data.iter().map(item).collect()).collect()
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
