//! Learns how a program reads and prints, so that it can be graded as it was written.
//!
//! Students' programs prompt, show menus, read in their own order and answer in sentences. On a
//! few easy `probes`, we `learn` what to type (`input`) and where the answer stands (`output`).
//! The [`Protocol`] is then frozen, and every case is compared strictly under it.

mod evidence;
mod exchange;
mod input;
mod learn;
mod output;
mod probes;
mod runs;
mod setup;
mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::Failure;

use crate::{Difference, Examiner, Likeness, Question};
use input::{Form, Part, Typing};
use output::{Item, Reading};

pub(crate) use input::{Menu, without_endless_prompts};
pub use runs::Reply;
pub(crate) use setup::Learning;

/// An answer with this many items or tokens is not printed by chance, wherever it stands.
pub(crate) const LONG_ANSWER: usize = 8;

/// How one program was found to read and print.
#[derive(Debug)]
pub struct Protocol {
    form: Arc<Form>,
    typing: Typing,
    /// `None` if its outputs are compared as they are.
    reading: Option<Reading>,
    /// The parts that it does not read, with the values that it takes them to have.
    fixed: Vec<Part>,
    /// No key was found that ends it, so it keeps asking for input until it is stopped.
    pub(crate) never_ends: bool,
    /// It takes just as much input as is typed, but no answer has shown that it is understood.
    pub(crate) is_unconfirmed: bool,
    examiner: Arc<dyn Examiner>,
}

/// The answer that was found in one output.
#[derive(Debug, Clone)]
pub(crate) struct Answer {
    protocol: Arc<Protocol>,
    items: Vec<Item>,
    /// The right answer has a line that the program never prints, and the rest is right.
    pub(crate) lacks_only_lines: bool,
    /// The labels that the right answer has.
    pub(crate) labels_due: BTreeSet<Arc<str>>,
    /// In place of an answer with such a line, it prints only something like `no` or `-1`.
    pub(crate) is_declined: bool,
}

impl Protocol {
    /// What to type into the program for an `input` in the assignment's form.
    pub fn typed(&self, input: &str) -> String {
        self.typing.text(&self.form, input)
    }

    /// The inputs in the assignment's form that `typed` may stand for. They may be invalid.
    pub fn inputs_for(&self, typed: &str) -> Vec<String> {
        self.typing.inputs_for(&self.form, typed)
    }

    /// A matrix has no room for the order of the edges, or for a repeated one. So the answer that
    /// is due is the answer to what was `typed`.
    pub(crate) fn as_typed(&self, mut question: Question, typed: &str) -> Question {
        let answer = |input: &String| match self.examiner.clean(input.as_bytes()) {
            Ok(crate::Reading::Valid(input)) => self.examiner.answer(&input).ok(),
            _ => None,
        };
        if self.typing.graph.is_some()
            && question.files == self.examiner.data_files()
            && let Some(answer) = self.inputs_for(typed).iter().find_map(answer)
        {
            question.expected = answer.into();
        }
        question
    }

    /// How close `output` is to being right, and the answer that was found in it. Only a program
    /// that needs nothing but the assignment's own input can do better than `presentation`.
    pub(crate) fn check(
        self: &Arc<Protocol>,
        question: &Question,
        output: &str,
    ) -> Result<(Likeness, Option<Answer>), Failure> {
        let best = match self.reads_as_assigned() {
            true => Likeness::Same,
            false => Likeness::Presentation,
        };
        let Some(reading) = &self.reading else {
            return Ok((question.check(output)?.min(best), None));
        };
        if best == Likeness::Same && question.check(output)? == best {
            return Ok((best, None));
        }
        let (read, vocabulary) = (reading.read(output), &reading.vocabulary);
        let expected = vocabulary.items(&question.expected);
        let comparable = reading.comparable(expected.clone());
        let is_read =
            if read.items == expected || (reading.is_nearly_whole && read.items == comparable) {
                vocabulary.can_express(&question.expected)
            } else {
                // A checker may accept other answers than ours.
                question.check(&vocabulary.in_layout_of(&question.expected, &read.items))?
                    == Likeness::Same
            };
        // The program may word a case in a way that no probe has shown. Its answer then counts
        // wherever it stands, as without learning, unless it could be there by chance.
        let elsewhere = if expected.iter().any(|item| !item.label.is_empty()) {
            Some(output)
        } else {
            let is_possible = read.items.is_empty() || expected.len() >= LONG_ANSWER;
            is_possible.then_some(&*read.without_noise)
        };
        let is_right = is_read
            || match elsewhere.filter(|_| !reading.is_from_zero) {
                Some(text) => question.check(text)? != Likeness::Different,
                None => false,
            };
        let (lacks_lines, is_like) = (comparable.len() < expected.len(), read.items == comparable);
        let answer = Answer {
            protocol: self.clone(),
            labels_due: expected.into_iter().map(|it| it.label).collect(),
            lacks_only_lines: lacks_lines && is_like,
            is_declined: lacks_lines && !is_like && read.items.len() + read.unknown <= 1,
            items: read.items,
        };
        Ok(match is_right {
            true => (Likeness::Presentation, Some(answer)),
            false => (Likeness::Different, Some(answer)),
        })
    }

    /// Whether `output` holds a right answer to `question`.
    pub fn accepts(
        self: &Arc<Protocol>,
        question: &Question,
        output: &str,
    ) -> Result<bool, Failure> {
        Ok(self.check(question, output)?.0 != Likeness::Different)
    }

    /// Whether the program is able to read `input` at all.
    pub(crate) fn can_read(&self, input: &str) -> bool {
        if self.typing.has_one_count {
            let parts = self.form.split(input);
            let counts = parts.iter().filter(|it| self.form.is_count(&it.name));
            return counts.map(Part::number).all_equal();
        }
        self.fixed.is_empty() || self.typing.untold(&self.form.split(input)) == self.fixed
    }

    /// Whether its answer is looked for at a place that was learned.
    pub(crate) fn has_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub(crate) fn reads_as_assigned(&self) -> bool {
        self.typing == Typing::as_assigned() && !self.never_ends
    }
}

impl Answer {
    /// The answer in the assignment's words, laid out like `expected` as far as that is possible.
    pub(crate) fn text(&self, expected: &str) -> String {
        self.reading()
            .vocabulary
            .in_layout_of(expected, &self.items)
    }

    /// Whether it is the same as `output`, in all the lines that the program ever prints.
    pub(crate) fn is_like(&self, output: &str) -> bool {
        self.items == self.comparable(output)
    }

    /// Whether `line` of a right answer is one that the program never prints.
    pub(crate) fn never_has(&self, line: &str) -> bool {
        self.comparable(line).len() < self.reading().vocabulary.items(line).len()
    }

    /// The first item that is wrong, as places in `expected` and in the program's `output`. `None`
    /// if the texts at those places would not show what is wrong.
    pub(crate) fn first_difference(&self, expected: &str, output: &str) -> Option<Difference> {
        // The output has been tidied for display, which moves its items.
        let printed = self.reading().read(output).items;
        if self.reading().is_from_zero || printed.is_empty() {
            return None;
        }
        let wanted = self.comparable(expected);
        let longest = wanted.len().max(printed.len());
        let at = (0..longest).find(|&at| wanted.get(at) != printed.get(at))?;
        if let (Some(wanted), Some(printed)) = (wanted.get(at), printed.get(at))
            && (wanted.label != printed.label || output[printed.place.clone()] != printed.value)
        {
            // The program's own words differ, and those are not the assignment's anyway.
            return None;
        }
        let place = |items: &[Item], text: &str| match items.get(at) {
            Some(item) => item.place.clone(),
            None => {
                let end = items
                    .last()
                    .map_or(text.trim_end().len(), |it| it.place.end);
                end..end
            }
        };
        Some(Difference {
            expected: place(&wanted, expected),
            actual: place(&printed, output),
        })
    }

    fn comparable(&self, output: &str) -> Vec<Item> {
        let reading = self.reading();
        reading.comparable(reading.vocabulary.items(output))
    }

    fn reading(&self) -> &Reading {
        (self.protocol.reading.as_ref()).expect("an answer comes from a reading")
    }
}
