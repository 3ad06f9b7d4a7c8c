//! Decides whether a program's outputs on the probes show that it has understood their inputs.

use std::sync::Arc;

use itertools::Itertools;

use super::exchange::{Exchange, numberings};
use super::output::{Item, LONGEST_STRIDE, Reading, Sample, Vocabulary, fit};
use super::probes::{Probe, Probes, TELLING_LENGTH, is_counting};
use crate::compare::is_run_together;
use crate::compare::tokens::{self, Kind};
use crate::{Likeness, compare};

/// A reading may leave out this many of the assignment's labels, if there are at most so many.
const MOST_MISSING: usize = 2;
const MOST_LABELS: usize = 6;

/// One way to understand the outputs.
pub(super) struct Evidence<'a> {
    /// `None` if they are best compared as they are.
    pub(super) reading: Option<Reading>,
    /// The probes whose outputs hold one of their answers.
    pub(super) explained: Vec<&'a Probe>,
    /// How many of those answers are right ones.
    pub(super) right: usize,
    /// How many items all those answers have.
    pub(super) items: usize,
    /// Whether that is more than chance could do.
    pub(super) is_enough: bool,
}

/// An answer that was found in the output of an exchange.
struct Found<'a, 'b> {
    exchange: &'b Exchange<'a>,
    items: Vec<Item>,
    is_right: bool,
}

impl Probes {
    /// The strictest way that has enough evidence, or else the one that explains the most.
    pub(super) fn evidence<'a>(
        &self,
        exchanges: &[Exchange<'a>],
        may_be_from_zero: bool,
    ) -> Evidence<'a> {
        let mut best = self.as_printed(exchanges, |answer, output| {
            // The first test is only there to save time.
            let starts_alike =
                answer.trim_start().bytes().next() == output.trim_start().bytes().next();
            starts_alike && tokens::split(answer) == tokens::split(output)
        });
        let is_complete = |evidence: &Evidence| evidence.explained.len() == exchanges.len();
        if is_complete(&best) {
            return best;
        }
        let read = |best, vocabulary, samples: &[Sample], missing: &[&Arc<str>]| {
            let all = numberings(may_be_from_zero).iter();
            all.map(|&it| self.as_read(vocabulary, exchanges, samples, missing, it))
                .fold(best, Evidence::or_better)
        };

        let vocabulary = self.vocabulary.without_prompts_of(exchanges);
        let samples = self.samples(&vocabulary, exchanges);
        best = read(best, &vocabulary, &samples, &[]);
        if let Some(by_line) = self.by_line.as_ref().filter(|_| !is_complete(&best)) {
            best = read(best, by_line, &self.samples(by_line, exchanges), &[]);
        }
        let labels = vocabulary.labels().collect_vec();
        let sizes = (1..=MOST_MISSING).filter(|_| labels.len() <= MOST_LABELS);
        for missing in sizes.flat_map(|it| labels.iter().copied().combinations(it)) {
            if !best.is_enough && !is_complete(&best) {
                best = read(best, &vocabulary, &samples, &missing);
            }
        }
        let among_text = || {
            self.as_printed(exchanges, |answer, output| {
                compare(answer, output) != Likeness::Different || is_run_together(answer, output)
            })
        };
        if labels.len() > MOST_LABELS {
            // The probes show only some of so many labels, so a reading is the second choice.
            among_text().or_better(best)
        } else if best.is_enough || is_complete(&best) {
            best
        } else {
            best.or_better(among_text())
        }
    }

    /// An output that also `holds` the answer to a different probe may hold every answer.
    fn as_printed<'a>(
        &self,
        exchanges: &[Exchange<'a>],
        holds: fn(&str, &str) -> bool,
    ) -> Evidence<'a> {
        let mut found = Vec::new();
        for exchange in exchanges {
            let (output, answers) = (&exchange.output, &exchange.answers);
            let own = answers
                .iter()
                .find(|it| !it.trim().is_empty() && holds(it, output));
            let others = exchanges.iter().map(|it| &it.probe.answers[0]);
            let mut others = others.filter(|other| !answers.contains(other));
            if let Some(own) = own
                && !others.any(|other| other.len() >= own.len() && holds(other, output))
            {
                found.push(Found {
                    exchange,
                    items: self.vocabulary.items(own),
                    is_right: *own == answers[0],
                });
            }
        }
        self.weigh(None, &found, exchanges.len())
    }

    /// Words alone could be a program's way to say anything. So an answer with no data is left
    /// out, unless the words can stand for no other answer.
    fn samples<'a>(&self, vocabulary: &Vocabulary, exchanges: &'a [Exchange]) -> Vec<Sample<'a>> {
        let items = |(index, answer): (usize, &String)| {
            let items = vocabulary.items(answer);
            let is_clear =
                vocabulary.has_data(&items) || (index == 0 && self.is_only_answer_in_words(answer));
            if is_clear { items } else { Vec::new() }
        };
        let samples = exchanges.iter().map(|exchange| Sample {
            output: &exchange.output,
            answers: exchange.answers.iter().enumerate().map(items).collect(),
        });
        samples.collect()
    }

    /// The best reading of the `samples`, if the program never prints the `missing` labels.
    fn as_read<'a>(
        &self,
        vocabulary: &Arc<Vocabulary>,
        exchanges: &[Exchange<'a>],
        samples: &[Sample],
        missing: &[&Arc<str>],
        is_from_zero: bool,
    ) -> Evidence<'a> {
        let without_missing = |all: &Vec<Item>| {
            let items = all.iter().filter(|item| !missing.contains(&&item.label));
            let items = items.cloned().collect_vec();
            // Without most of its items, or its data, it is not that answer any more.
            let is_lost = 2 * items.len() < all.len()
                || (items.len() < all.len() && !vocabulary.has_data(&items));
            if is_lost { Vec::new() } else { items }
        };
        let samples = samples.iter().map(|sample| Sample {
            output: sample.output,
            answers: sample.answers.iter().map(without_missing).collect(),
        });
        let samples = samples.collect_vec();
        let Some(mut fit) = fit(vocabulary, &samples, is_from_zero) else {
            return self.weigh(None, &[], exchanges.len());
        };
        // A label is not known to be missing unless some probe has called for it. In an account of
        // many kinds of event, any mistake may keep one of them from happening.
        let answers = exchanges.iter().zip(&fit.found);
        let needed = answers.flat_map(|(exchange, found)| {
            let items = vocabulary.items(&exchange.answers[found.unwrap_or(0)]);
            // An output that was not understood may state any fact in its own words.
            (items.into_iter()).filter(move |it| found.is_some() || !it.value.is_empty())
        });
        let needed = needed.map(|item| item.label).collect_vec();
        let has_few_labels = vocabulary.labels().count() <= MOST_LABELS;
        (fit.reading.missing).retain(|label| has_few_labels && needed.contains(label));
        fit.reading.is_nearly_whole = fit.reading.lacks_only_a_number(exchanges);

        let found = itertools::izip!(exchanges, samples, fit.found);
        let found = found.filter_map(|(exchange, mut sample, answer)| {
            Some(Found {
                exchange,
                items: sample.answers.swap_remove(answer?),
                is_right: answer == Some(0),
            })
        });
        self.weigh(Some(fit.reading), &found.collect_vec(), exchanges.len())
    }

    /// Two long answers are enough. Short ones must be found in most of `all` the outputs. A problem
    /// with a single small case, as a student's copy may be, has to do with one long answer.
    fn weigh<'a>(
        &self,
        reading: Option<Reading>,
        found: &[Found<'a, '_>],
        all: usize,
    ) -> Evidence<'a> {
        let answers = found.iter().map(|it| &it.items);
        let is_telling = |items: &&Vec<Item>| items.len() >= TELLING_LENGTH && !is_counting(items);
        let telling = answers.clone().filter(is_telling).count();
        // Numbered prompts or rows count 1, 2, 3, and some known mistake often does so too.
        let is_chance = |it: &&Found| !it.is_right && is_counting(&it.items);
        let count = found.len() - found.iter().filter(is_chance).count();
        let is_most = count >= self.varied.len().min(3) && 2 * found.len() > all;
        let is_enough = match self.varied.len() {
            1 => telling == 1,
            _ => !answers.clone().all_equal() && (is_most || telling >= 2),
        };
        Evidence {
            reading,
            explained: found.iter().map(|it| it.exchange.probe).collect(),
            right: found.iter().filter(|it| it.is_right).count(),
            items: found.iter().map(|it| it.items.len()).sum(),
            is_enough: is_enough && !is_echo(found),
        }
    }

    fn is_only_answer_in_words(&self, answer: &str) -> bool {
        let answers = self.varied.iter().map(|it| &it.answers[0]).unique();
        let vocabulary = &self.vocabulary;
        let (with_data, in_words): (Vec<_>, Vec<_>) =
            answers.partition(|it| vocabulary.has_data(&vocabulary.items(it)));
        with_data.len() > 1 && in_words == [answer]
    }
}

impl<'a> Evidence<'a> {
    fn or_better(self, other: Evidence<'a>) -> Evidence<'a> {
        let strength = |it: &Evidence| (it.is_enough, it.explained.len());
        match strength(&other) > strength(&self) {
            true => other,
            false => self,
        }
    }
}

impl Vocabulary {
    /// Where words are data, a program's prompts must be told from them. A prompt is in no input or
    /// answer, and is printed again and again.
    fn without_prompts_of(self: &Arc<Self>, exchanges: &[Exchange]) -> Arc<Vocabulary> {
        let words = exchanges.iter().flat_map(|exchange| {
            let texts = exchange.answers.iter().chain([&exchange.typed]);
            let known = texts.flat_map(|it| self.data_words(it)).collect_vec();
            let printed = self.data_words(&exchange.output).into_iter().unique();
            printed.filter(move |word| !known.contains(word))
        });
        let mut counts = words.counts();
        counts.retain(|_, times| *times >= exchanges.len().min(2));
        Arc::new(self.without(counts.into_keys()))
    }
}

/// Whether every answer is just what was typed at the same places, counted from the start or the end.
fn is_echo(found: &[Found]) -> bool {
    let places = found.iter().map(
        |Found {
             exchange, items, ..
         }| {
            let typed = exchange.typed.split([' ', ',', '\n']);
            let typed = typed.filter(|it| !it.is_empty()).collect_vec();
            let is_answer = |&(start, stride): &(usize, usize)| {
                let spaced = typed[start..].iter().step_by(stride).take(items.len());
                spaced.copied().eq(items.iter().map(|it| &*it.value))
            };
            let both_ways = |(start, stride): (usize, usize)| {
                let left = typed.len() - start - 1 - stride * items.len().saturating_sub(1);
                // A list may end between two of the places.
                let left = if left < stride && items.len() > 1 {
                    0
                } else {
                    left
                };
                [(true, start, stride), (false, left, stride)]
            };
            let all = (0..typed.len()).cartesian_product(1..=LONGEST_STRIDE);
            all.filter(is_answer)
                .flat_map(both_ways)
                .unique()
                .collect_vec()
        },
    );
    let counts = places.flatten().counts();
    counts.values().any(|&it| it == found.len())
}

/// Whether the output has a stretch of the answer that is neither an echo nor a count. The program
/// has then probably read its input well, and has a fault of its own.
pub(super) fn is_near_miss(exchange: &Exchange) -> bool {
    let texts = [&exchange.typed, &exchange.answers[0], &exchange.output];
    let [typed, answer, output] = texts.map(|text| {
        let tokens = tokens::split(text).into_iter();
        let data = tokens.filter(|it| it.kind == Kind::Datum);
        data.map(|it| it.text).collect_vec()
    });
    answer.windows(TELLING_LENGTH).any(|stretch| {
        let is_in = |data: &[&str]| data.windows(TELLING_LENGTH).contains(&stretch);
        !stretch.is_sorted() && is_in(&output) && !is_in(&typed)
    })
}
