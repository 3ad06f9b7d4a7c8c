//! One run on a probe, with the answers that its output may hold.
//!
//! Most of them are known beforehand. But a program may also give another right answer than ours,
//! or a wrong one that no known mistake gives.

use itertools::Itertools;

use super::output::Item;
use super::probes::{Probe, Probes, TELLING_LENGTH, is_counting};
use crate::Likeness;

/// A checker may be a program to run, so it is asked about only this many parts of an output.
const MOST_CHECKED: usize = 2;

/// A wrong answer is recognised by starting with this many right items.
const RIGHT_START: usize = 2;

/// A probe, what was typed for it, and what the program printed.
pub(super) struct Exchange<'a> {
    pub(super) probe: &'a Probe,
    pub(super) typed: String,
    pub(super) output: String,
    /// A right answer, and then wrong ones.
    pub(super) answers: Vec<String>,
}

impl Probes {
    /// If `output` has another right answer than ours, that one takes its place.
    pub(super) fn exchange<'a>(
        &self,
        probe: &'a Probe,
        typed: String,
        output: &str,
    ) -> Exchange<'a> {
        let mut answers = probe.answers.clone();
        let ours = self.vocabulary.items(&answers[0]);
        let mut lists = self.vocabulary.lists(output, &ours, false);
        lists.retain(|list| list.len() == ours.len());
        let lists = lists.iter().take(MOST_CHECKED);
        let texts = lists.map(|list| self.vocabulary.in_layout_of(&answers[0], list));
        // A checker may well fail on a text that is so far from an answer.
        let is_right = |text: &String| {
            let check = || probe.checker.check(&probe.input, &answers[0], text);
            !text.is_empty() && matches!(check(), Ok(Likeness::Same))
        };
        if let Some(own) = texts.chain([output.to_owned()]).find(is_right) {
            answers[0] = own;
        }
        Exchange {
            probe,
            typed,
            output: output.to_owned(),
            answers,
        }
    }

    /// Adds the lists in the output that start like the right answer, or that solve the task by
    /// another method. This is weak evidence, for a program that nothing else explains.
    pub(super) fn add_wrong_answers(&self, exchange: &mut Exchange, is_from_zero: bool) {
        let Exchange { probe, answers, .. } = exchange;
        let ours = self.vocabulary.items(&answers[0]);
        if ours.len() < TELLING_LENGTH || !ours.iter().map(|it| &it.label).all_equal() {
            return;
        }
        let is_of_its_length = |list: &Vec<Item>| list.len().abs_diff(ours.len()) <= 1;
        let lists = self.vocabulary.lists(&exchange.output, &ours, is_from_zero);
        for list in lists.into_iter().filter(is_of_its_length) {
            let text = self.vocabulary.in_layout_of(&probe.answers[0], &list);
            let is_valid = || self.examiner.other_method(&probe.input, &text).is_some();
            if !is_counting(&list) && (list.starts_with(&ours[..RIGHT_START]) || is_valid()) {
                answers.push(text);
            }
        }
    }
}
