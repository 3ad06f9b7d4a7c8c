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

    /// The only list in `output` that has the items of `answer`, if it has them in another order.
    pub(super) fn reordered(&self, answer: &str, output: &str) -> Option<Vec<String>> {
        let values = |items: &[Item]| items.iter().map(|it| it.value.clone()).collect_vec();
        let items = self.vocabulary.items(answer);
        let (ours, mut lists) = (values(&items), self.vocabulary.lists(output, &items, false));
        lists.retain(|it| it.len() >= TELLING_LENGTH && !is_counting(it));
        let lists = lists.iter().map(|it| values(it)).unique();
        let alike = lists.filter(|it| it.iter().sorted().eq(ours.iter().sorted()));
        alike.exactly_one().ok().filter(|it| *it != ours)
    }

    /// Adds the answers in which one list is replaced by one from the output that is nearly right, or
    /// that solves the task by another method. This is weak evidence, for outputs that nothing
    /// else explains.
    pub(super) fn add_wrong_answers(&self, exchange: &mut Exchange, may_be_from_zero: bool) {
        let Exchange { probe, answers, .. } = exchange;
        let ours = self.vocabulary.items(&answers[0]);
        let lines = ours.chunk_by(|a, b| a.label == b.label).collect_vec();
        let long = lines.iter().positions(|it| it.len() >= TELLING_LENGTH);
        for (at, &is_from_zero) in long.cartesian_product(numberings(may_be_from_zero)) {
            let right = lines[at];
            let mut lists = self.vocabulary.lists(&exchange.output, right, is_from_zero);
            lists.retain(|it| it.len().abs_diff(right.len()) <= 1 && !is_counting(it));
            for list in lists {
                let items = [lines[..at].concat(), list.clone(), lines[at + 1..].concat()].concat();
                let text = self.vocabulary.in_layout_of(&probe.answers[0], &items);
                let is_near = list.starts_with(&right[..RIGHT_START]) || list.ends_with(right);
                let is_valid = || self.examiner.other_method(&probe.input, &text).is_some();
                if !answers.contains(&text) && (is_near || is_valid()) {
                    answers.push(text);
                }
            }
        }
    }
}

/// For each way in which an output may be numbered, whether it is from 0.
pub(super) fn numberings(may_be_from_zero: bool) -> &'static [bool] {
    &[false, true][..=usize::from(may_be_from_zero)]
}
