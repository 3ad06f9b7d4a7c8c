//! Decides whether a program's outputs on the probes show that it has understood their inputs.

use std::sync::Arc;

use itertools::Itertools;

use super::output::{Item, Reading, Sample, fit};
use super::probes::{Probe, Probes, TELLING_LENGTH, is_counting};
use crate::compare::is_run_together;
use crate::compare::tokens::{self, Kind};
use crate::{Likeness, compare};

/// A reading may leave out this many of the assignment's labels, if there are at most so many.
const MOST_MISSING: usize = 2;
const MOST_LABELS: usize = 6;

/// The checker is asked about this many runs of data, from the end of an output.
const CHECKED_RUNS: usize = 2;

/// A probe, what was typed for it, and what the program printed.
pub(super) struct Exchange<'a> {
    probe: &'a Probe,
    typed: String,
    output: String,
    /// The probe's answers, and the program's own if it is another right one.
    answers: Vec<String>,
}

/// One way to understand the outputs.
pub(super) struct Evidence {
    /// `None` if they are best compared as they are.
    pub(super) reading: Option<Reading>,
    /// How many of them hold a known answer.
    pub(super) explained: usize,
    /// Whether that is more than chance could do.
    pub(super) is_enough: bool,
}

impl Probes {
    pub(super) fn exchange<'a>(
        &self,
        probe: &'a Probe,
        typed: String,
        output: &str,
    ) -> Exchange<'a> {
        let mut answers = probe.answers.clone();
        let runs = self
            .vocabulary
            .runs(output)
            .into_iter()
            .rev()
            .take(CHECKED_RUNS);
        let runs = runs.map(|run| self.vocabulary.in_layout_of(&answers[0], &run));
        // A checker may well fail on a text that is so far from an answer.
        let is_right = |text: &String| {
            let likeness = probe.checker.check(&probe.input, &answers[0], text);
            matches!(likeness, Ok(Likeness::Same))
        };
        if let Some(own) = [output.to_owned()].into_iter().chain(runs).find(is_right) {
            answers[0] = own;
        }
        Exchange {
            probe,
            typed,
            output: output.to_owned(),
            answers,
        }
    }

    /// The strictest way that has enough evidence, or else the one that explains the most.
    pub(super) fn evidence(&self, exchanges: &[Exchange], may_be_from_zero: bool) -> Evidence {
        let is_same = |answer: &str, output: &str| tokens::split(answer) == tokens::split(output);
        let mut best = self.as_printed(exchanges, is_same);
        if best.explained == exchanges.len() {
            return best;
        }
        let mut consider = |next: Evidence| {
            if (next.is_enough, next.explained) > (best.is_enough, best.explained) {
                best = next;
            }
            best.is_enough || best.explained == exchanges.len()
        };
        let numberings = &[false, true][..=usize::from(may_be_from_zero)];
        let mut with_missing = |missing: &[&Arc<str>]| {
            let all = numberings
                .iter()
                .map(|&it| self.as_read(exchanges, missing, it));
            all.max_by_key(|it| it.explained).is_some_and(&mut consider)
        };
        let labels = self.vocabulary.labels().collect_vec();
        let most_missing = if labels.len() <= MOST_LABELS {
            MOST_MISSING
        } else {
            0
        };
        let mut choices = (0..=most_missing).flat_map(|it| labels.iter().copied().combinations(it));
        let is_inside = |answer: &str, output: &str| {
            compare(answer, output) != Likeness::Different || is_run_together(answer, output)
        };
        if !choices.any(|missing| with_missing(&missing)) {
            consider(self.as_printed(exchanges, is_inside));
        }
        best
    }

    /// An output that also `holds` the answer to a different probe may hold every answer.
    fn as_printed(&self, exchanges: &[Exchange], holds: fn(&str, &str) -> bool) -> Evidence {
        let mut found = Vec::new();
        for exchange in exchanges {
            let Exchange {
                output, answers, ..
            } = exchange;
            let own = answers
                .iter()
                .find(|it| !it.trim().is_empty() && holds(it, output));
            let others = exchanges.iter().map(|it| &it.probe.answers[0]);
            let mut others = others.filter(|other| !answers.contains(other));
            if let Some(own) = own
                && !others.any(|other| other.len() >= own.len() && holds(other, output))
            {
                found.push((exchange, self.vocabulary.items(own)));
            }
        }
        Evidence {
            reading: None,
            explained: found.len(),
            is_enough: is_enough(&found, exchanges.len()),
        }
    }

    fn as_read(&self, exchanges: &[Exchange], missing: &[&Arc<str>], from_zero: bool) -> Evidence {
        let items = |answer: &String| {
            let mut items = self.vocabulary.items(answer);
            let all = items.len();
            items.retain(|item| !missing.contains(&&item.label));
            // Without most of its items, it is not that answer any more. Words alone could be a
            // program's way to say anything.
            let has_data = items.iter().any(|item| !self.vocabulary.is_choice(item));
            if 2 * items.len() < all || !has_data {
                items.clear();
            }
            items
        };
        let samples = exchanges.iter().map(|exchange| Sample {
            output: &exchange.output,
            answers: exchange.answers.iter().map(items).collect(),
        });
        let samples = samples.collect_vec();
        let fit = fit(&self.vocabulary, &samples, from_zero);
        let (reading, found) = fit.map(|it| (it.reading, it.found)).unzip();
        let found = itertools::izip!(exchanges, samples, found.unwrap_or_default());
        let found = found.filter_map(|(exchange, mut sample, answer)| {
            Some((exchange, sample.answers.swap_remove(answer?)))
        });
        let found = found.collect_vec();
        Evidence {
            reading,
            explained: found.len(),
            is_enough: is_enough(&found, exchanges.len()) && !is_echo(&found),
        }
    }
}

/// Two long answers are enough. Short ones must be found in most of `all` the outputs.
fn is_enough(found: &[(&Exchange, Vec<Item>)], all: usize) -> bool {
    let answers = found.iter().map(|(_, items)| items);
    let is_telling = |items: &&Vec<Item>| items.len() >= TELLING_LENGTH && !is_counting(items);
    let is_most = found.len() >= 3 && 2 * found.len() > all;
    !answers.clone().all_equal() && (is_most || answers.filter(is_telling).count() >= 2)
}

/// Whether every answer is just what was typed at one place, counted from the start or the end.
fn is_echo(found: &[(&Exchange, Vec<Item>)]) -> bool {
    let places = found.iter().map(|(exchange, items)| {
        let typed = exchange.typed.split_whitespace().collect_vec();
        let is_answer = |window: &[&str]| items.iter().map(|it| &it.value).eq(window);
        let starts = typed.windows(items.len().max(1)).positions(is_answer);
        let both_ways = |at| [(true, at), (false, typed.len() - at - items.len())];
        starts.flat_map(both_ways).collect_vec()
    });
    places
        .flatten()
        .counts()
        .values()
        .any(|&it| it == found.len())
}

/// Whether `output` has a stretch of the `answer` that is neither an echo nor a count. The program
/// has then probably read its input well, and has a fault of its own.
pub(super) fn is_near_miss(typed: &str, answer: &str, output: &str) -> bool {
    let [typed, answer, output] = [typed, answer, output].map(|text| {
        let data = tokens::split(text)
            .into_iter()
            .filter(|it| it.kind == Kind::Datum);
        data.map(|it| it.text).collect_vec()
    });
    answer.windows(TELLING_LENGTH).any(|stretch| {
        let is_in = |data: &[&str]| data.windows(TELLING_LENGTH).contains(&stretch);
        !stretch.is_sorted() && is_in(&output) && !is_in(&typed)
    })
}
