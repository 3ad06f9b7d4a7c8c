//! Chooses the one reading that explains the most outputs of a program.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::align::Aligner;
use super::answer::{Item, Vocabulary};
use super::clauses::Clause;
use super::pieces::{Cut, Piece};
use super::reading::{Reading, Role, Roles, value};

/// How many ways to read one output are tried on the others.
const MOST_WAYS: usize = 12;

/// An output, and the answers that it may hold: the right one, and then those of known mistakes.
pub(crate) struct Sample<'a> {
    pub(crate) output: &'a str,
    pub(crate) answers: Vec<Vec<Item>>,
}

/// A reading, and for each sample the index of the answer that it finds there.
pub(crate) struct Fit {
    pub(crate) reading: Reading,
    pub(crate) found: Vec<Option<usize>>,
}

/// The samples, cut in one way.
struct Fitter<'a> {
    vocabulary: &'a Vocabulary,
    is_from_zero: bool,
    samples: &'a [Sample<'a>],
    /// For each sample, the answers whose data all occur in its output.
    possible: &'a [Vec<usize>],
    pieces: Vec<Vec<Piece<'a>>>,
}

/// The best reading of the `samples`. `None` if no reading explains any of them.
pub(crate) fn fit(
    vocabulary: &Arc<Vocabulary>,
    samples: &[Sample],
    is_from_zero: bool,
) -> Option<Fit> {
    let clauses = samples
        .iter()
        .map(|it| vocabulary.notation.clauses(it.output));
    let clauses = clauses.collect_vec();
    let possible = samples.iter().zip(&clauses).map(|(sample, clauses)| {
        let occurs = |answer: &Vec<Item>| occurs(vocabulary, answer, clauses, is_from_zero);
        sample.answers.iter().positions(occurs).collect_vec()
    });
    let possible = possible.collect_vec();
    let most = possible.iter().filter(|it| !it.is_empty()).count();

    if most == 0 {
        return None;
    }

    let mut best: Option<(Merit, Cut, Roles, Vec<Option<usize>>)> = None;
    for cut in Cut::all() {
        let fitter = Fitter {
            vocabulary,
            is_from_zero,
            samples,
            possible: &possible,
            pieces: clauses.iter().map(|it| cut.pieces(it)).collect(),
        };
        for (roles, found) in fitter.fits() {
            let merit = fitter.merit(&roles, &found);
            if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
                best = Some((merit, cut, roles, found));
            }
        }
        // A known mistake may be explained away by a finer cut, but a right answer needs no more.
        if best.as_ref().map_or(0, |(merit, ..)| merit.right) == most {
            break;
        }
    }
    let (_, cut, roles, found) = best?;
    let is_printed = |label: &Arc<str>| {
        let has_it = |role: &Role| match role {
            Role::Data { label: own, .. } | Role::Says(Item { label: own, .. }) => own == label,
            Role::Noise => false,
        };
        roles.values().any(has_it) || clauses.iter().flatten().any(|it| it.label() == &**label)
    };
    let labels = vocabulary.labels().filter(|label| !is_printed(label));
    let reading = Reading {
        vocabulary: vocabulary.clone(),
        missing: labels.cloned().collect(),
        cut,
        roles,
        is_from_zero,
        is_nearly_whole: false,
    };
    Some(Fit { reading, found })
}

/// A quick test that rules out most answers. A value that words could stand for need not occur.
fn occurs(vocabulary: &Vocabulary, answer: &[Item], clauses: &[Clause], from_zero: bool) -> bool {
    let data = clauses.iter().flat_map(|clause| &clause.data);
    let mut printed = data.map(|datum| value(datum, from_zero));
    let mut needed = answer.iter().filter(|item| !vocabulary.is_choice(item));
    !answer.is_empty() && needed.all(|item| printed.any(|value| value == item.value))
}

/// Whether the `roles` would pass over an item too many at the end of a list.
fn hides_extra_item(roles: &Roles, pieces: &[Piece]) -> bool {
    let with_data = pieces.iter().filter(|piece| !piece.data.is_empty());
    with_data.tuple_windows().any(|(before, piece)| {
        matches!(roles.get(&before.key), Some(Role::Data { .. }))
            && roles.get(&piece.key) == Some(&Role::Noise)
            && piece.continues(before)
    })
}

/// How good a fit is. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    explained: usize,
    /// A mistake that prints too much must not be taken for a right answer with noise.
    items: usize,
    /// Nor may a mistake that prints the wrong words be taken for other words with our meaning.
    synonyms: Reverse<usize>,
    right: usize,
}

impl Fitter<'_> {
    /// Starts from each way to read one sample, and extends it to the others.
    fn fits(&self) -> Vec<(Roles, Vec<Option<usize>>)> {
        let mut fits: Vec<(Roles, Vec<Option<usize>>)> = Vec::new();
        for (first, answers) in self.possible.iter().enumerate() {
            for &answer in answers {
                if fits.iter().any(|(_, found)| found[first] == Some(answer)) {
                    continue;
                }
                let ways = self.ways(Roles::new(), first, answer, MOST_WAYS);
                fits.extend(ways.into_iter().map(|roles| self.extended(roles)));
            }
        }
        fits
    }

    fn extended(&self, mut roles: Roles) -> (Roles, Vec<Option<usize>>) {
        let mut found = Vec::new();
        for (sample, answers) in self.possible.iter().enumerate() {
            let way = |&answer: &usize| {
                Some((answer, self.ways(roles.clone(), sample, answer, 1).pop()?))
            };
            let (answer, more) = answers.iter().find_map(way).unzip();
            roles = more.unwrap_or(roles);
            found.push(answer);
        }
        (roles, found)
    }

    fn ways(&self, roles: Roles, sample: usize, answer: usize, wanted: usize) -> Vec<Roles> {
        let aligner = Aligner::new(self.vocabulary, self.is_from_zero, roles);
        let answer = &self.samples[sample].answers[answer];
        let mut ways = aligner.ways(&self.pieces[sample], answer, wanted);
        ways.retain(|roles| !self.has_constant_fact(roles));
        ways.retain(|roles| !hides_extra_item(roles, &self.pieces[sample]));
        ways
    }

    /// Words that are in every output, such as "Goodbye", cannot say what only some answers say.
    fn has_constant_fact(&self, roles: &Roles) -> bool {
        roles.iter().any(|(key, role)| {
            let Role::Says(item) = role else { return false };
            let is_printed = |pieces: &Vec<Piece>| pieces.iter().any(|it| it.key == *key);
            !self.vocabulary.is_fact(&key.words)
                && self.pieces.iter().all(is_printed)
                && !self.samples.iter().all(|it| it.answers[0].contains(item))
        })
    }

    fn merit(&self, roles: &Roles, found: &[Option<usize>]) -> Merit {
        let answers = self.samples.iter().zip(found);
        let answers = answers.filter_map(|(sample, &found)| Some(&sample.answers[found?]));
        let meanings = roles.values().filter_map(|role| match role {
            Role::Noise => None,
            Role::Data { label, .. } => Some((label, "")),
            Role::Says(item) => Some((&item.label, &*item.value)),
        });
        let meanings = meanings.filter(|(label, _)| !label.is_empty());
        Merit {
            explained: answers.clone().count(),
            items: answers.map(Vec::len).sum(),
            synonyms: Reverse(meanings.clone().count() - meanings.unique().count()),
            right: found.iter().filter(|&&it| it == Some(0)).count(),
        }
    }
}
