//! The easy inputs on which a program's protocol is learned.
//!
//! They do not depend on the seed, so a student's own check learns what the instructor's does.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use lab_cards::Random;
use lab_course::{DataFiles, Failure};
use lab_kit::course::{Behaviour, Scale};

use super::input::{Form, Part, Shape};
use super::output::{Item, Vocabulary};
use crate::compare::tidy;
use crate::{Checker, Exam, Examiner};

/// Large enough that no answer is printed by chance, and small enough for any student's arrays.
const SIZES: [usize; 4] = [6, 5, 7, 8];
const SHORT_LIST: usize = 9;
const GENERATED: usize = 24;
const LONGEST_INPUT_BYTES: usize = 1000;
const LONGEST_ANSWER_BYTES: usize = 4000;

/// The known mistakes are tried on only this many inputs, since they may be programs to run.
const SHORTLIST: usize = 12;

/// This many are the easiest. The rest are there for the labels that those do not have.
const EASIEST_PROBES: usize = 6;
const MOST_PROBES: usize = 10;

/// An answer with this many data is too long to be printed by chance.
pub(super) const TELLING_LENGTH: usize = 4;

/// The known mistakes together may print nearly every order of fewer items than this.
const CONVINCING_LENGTH: usize = 6;

#[derive(Debug)]
pub(super) struct Probe {
    pub(super) input: String,
    pub(super) files: DataFiles,
    pub(super) checker: Arc<dyn Checker>,
    /// The right answer, and then what known mistakes print, so that wrong programs are learned too.
    pub(super) answers: Vec<String>,
    /// How many mistakes at once the `answers` cover so far.
    mistakes_at_once: usize,
    /// A known mistake may crash or hang on it.
    is_hazardous: bool,
}

/// All that learning needs to know about a problem.
#[derive(Debug)]
pub(super) struct Probes {
    pub(super) examiner: Arc<dyn Examiner>,
    pub(super) form: Arc<Form>,
    pub(super) vocabulary: Arc<Vocabulary>,
    /// A second choice, for problems whose lines can be told apart without their labels.
    pub(super) by_line: Option<Arc<Vocabulary>>,
    /// Of several sizes, the easiest first.
    pub(super) varied: Vec<Probe>,
    /// Of the example's size, for a program that can read no other.
    pub(super) like_example: Vec<Probe>,
}

impl Probes {
    pub(super) fn new(exam: &Exam, form: Arc<Form>) -> Result<Probes, Failure> {
        let (examiner, example) = (&*exam.problem().examiner, exam.example());
        let mut random = Random::new(0);
        let mut varied = Vec::new();
        let stages = exam.exercise().stages();
        let largest = stages.values().next().map_or(1, |it| it.bounds.size.max(1));
        let sizes = SIZES.into_iter().cycle().take(GENERATED);
        for size in sizes.map(|size| size.min(largest)) {
            let scale = Scale {
                size,
                ..example.scale
            };
            if let Some(input) = examiner.generate(&mut random, scale)? {
                varied.extend(Probe::new(examiner, input, examiner.data_files(), None)?);
            }
        }
        for case in exam.questions().iter().filter(|it| !it.is_random()) {
            let (input, answer) = (case.input.to_string(), Some(&*case.expected));
            if varied.len() < 2 * GENERATED && (exam.is_small(case) || varied.len() < MOST_PROBES) {
                varied.extend(Probe::new(examiner, input, case.files.clone(), answer)?);
            }
        }

        let mut like_example = Vec::new();
        // Only a problem that can make inputs of its own can answer these.
        if example.input.len() <= LONGEST_INPUT_BYTES
            && examiner.generate(&mut random, example.scale)?.is_some()
        {
            for _ in 0..EASIEST_PROBES + 2 {
                let input = shuffled(&form.parts, &mut random);
                if let crate::Reading::Valid(input) = examiner.clean(input.as_bytes())? {
                    like_example.extend(Probe::new(examiner, input, examiner.data_files(), None)?);
                }
            }
        }

        let needs_dashes = needs_dashes(examiner, &mut varied)?;
        let answers = varied.iter().map(|it| &*it.answers[0]);
        let answers = answers.unique().collect_vec();
        let vocabulary = Vocabulary::of(&answers, &examiner.data_files(), needs_dashes);
        let mut probes = Probes {
            examiner: exam.problem().examiner.clone(),
            by_line: vocabulary.by_line(&answers).map(Arc::new),
            vocabulary: Arc::new(vocabulary),
            form,
            varied: Vec::new(),
            like_example: Vec::new(),
        };
        probes.varied = probes.easiest(examiner, varied)?;
        probes.like_example = probes.easiest(examiner, like_example)?;
        Ok(probes)
    }

    /// The easiest of `all`, and then some whose answers have other labels than those.
    fn easiest(&self, examiner: &dyn Examiner, all: Vec<Probe>) -> Result<Vec<Probe>, Failure> {
        let mut all = all
            .into_iter()
            .unique_by(|it| it.input.clone())
            .collect_vec();
        all.sort_by_cached_key(|probe| self.difficulty(probe));
        let shortlist = all.len().min(SHORTLIST);
        for probe in &mut all[..shortlist] {
            probe.add_mistakes(examiner, 1)?;
        }
        all[..shortlist].sort_by_cached_key(|probe| self.difficulty(probe));

        // Equal answers show less than different ones, and a program may be wrong whenever, say,
        // the first player wins. So each kind of answer takes its turn.
        let (mut answers, mut turns) = (HashSet::new(), HashMap::new());
        let ranked = all.into_iter().map(|probe| {
            let is_repeated = !answers.insert(probe.answers[0].clone());
            let items = self.vocabulary.items(&probe.answers[0]).into_iter();
            let choices = items
                .filter(|it| self.vocabulary.is_choice(it))
                .map(|it| it.value);
            let turn = turns.entry(BTreeSet::from_iter(choices)).or_insert(0);
            *turn += 1;
            ((self.is_dull(&probe), is_repeated, *turn), probe)
        });

        let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
        for (_, mut probe) in ranked.sorted_by_key(|(rank, _)| *rank) {
            let known = seen.len();
            let items = self.vocabulary.items(&probe.answers[0]);
            seen.extend(items.into_iter().map(|item| item.label));
            if chosen.len() < EASIEST_PROBES {
                probe.add_mistakes(examiner, 2)?;
            } else if chosen.len() < MOST_PROBES && seen.len() > known {
                probe.add_mistakes(examiner, 1)?;
            } else {
                continue;
            }
            chosen.push(probe);
        }
        Ok(chosen)
    }

    /// A probe should tell one order of the parts from another, and its answer from an echo. It
    /// should also be an ordinary input, on which few programs go wrong.
    fn difficulty(&self, probe: &Probe) -> impl Ord + use<> {
        let parts = self.form.split(&probe.input);
        let (singles, lists): (Vec<_>, Vec<_>) =
            parts.iter().partition(|it| it.shape == Shape::Single);
        let items = self.vocabulary.items(&probe.answers[0]);
        let numbers = probe
            .input
            .split_whitespace()
            .filter_map(|it| it.parse::<i64>().ok());
        (
            self.is_dull(probe),
            !singles.iter().map(|it| &it.items).all_unique(),
            probe.is_hazardous,
            items.len() < TELLING_LENGTH,
            items.iter().map(|it| &it.label).unique().count(),
            lists
                .iter()
                .any(|it| it.items.len() > SHORT_LIST * it.width()),
            items.len() < CONVINCING_LENGTH,
            singles
                .iter()
                .filter_map(|it| it.number())
                .any(|it| it <= 1),
            numbers.clone().any(|it| it <= 1),
            numbers.max().is_some_and(|it| it > 9),
        )
    }

    /// Whether its lists or its answer have so little variety that they could match by chance.
    fn is_dull(&self, probe: &Probe) -> bool {
        let is_dull = |part: &Part| {
            part.shape != Shape::Single && part.items.iter().unique().count() < TELLING_LENGTH
        };
        let items = self.vocabulary.items(&probe.answers[0]);
        self.form.split(&probe.input).iter().any(is_dull)
            || items.iter().all(|item| item.value.is_empty())
            || is_counting(&items)
    }
}

impl Probe {
    /// `None` if the input or its answer is too long.
    fn new(
        examiner: &dyn Examiner,
        input: String,
        files: DataFiles,
        answer: Option<&str>,
    ) -> Result<Option<Probe>, Failure> {
        if input.len() > LONGEST_INPUT_BYTES {
            return Ok(None);
        }
        let answer = match answer {
            Some(answer) => answer.to_owned(),
            None => match examiner.behaviour(&input, &files, &[])? {
                Behaviour::Prints(answer) => answer,
                _ => examiner.answer(&input)?,
            },
        };
        if answer.len() > LONGEST_ANSWER_BYTES {
            return Ok(None);
        }
        Ok(Some(Probe {
            checker: examiner.checker(&files),
            answers: vec![answer],
            is_hazardous: false,
            mistakes_at_once: 0,
            input,
            files,
        }))
    }

    /// Adds what a program prints when it makes up to this many known mistakes at once.
    fn add_mistakes(&mut self, examiner: &dyn Examiner, at_once: usize) -> Result<(), Failure> {
        for count in self.mistakes_at_once + 1..=at_once {
            for mistakes in examiner.mistakes().iter().combinations(count) {
                match examiner.behaviour(&self.input, &self.files, &mistakes)? {
                    Behaviour::Prints(answer) if self.answers.contains(&answer) => {}
                    Behaviour::Prints(answer) if answer.len() > LONGEST_ANSWER_BYTES => {}
                    Behaviour::Prints(answer) => self.answers.push(answer),
                    Behaviour::Fails | Behaviour::Varies => self.is_hazardous = true,
                }
            }
            self.mistakes_at_once = count;
        }
        Ok(())
    }
}

/// Whether it is a known mistake to leave out the dash that stands for an empty list.
fn needs_dashes(examiner: &dyn Examiner, probes: &mut [Probe]) -> Result<bool, Failure> {
    let Some(probe) = probes.iter_mut().find(|it| it.answers[0].contains(" -\n")) else {
        return Ok(false);
    };
    probe.add_mistakes(examiner, 1)?;
    let without = tidy(&probe.answers[0].replace(" -\n", "\n"));
    Ok(probe.answers.iter().any(|it| tidy(it) == without))
}

/// Whether the items are 1, 2, 3 and so on, as the numbers in prompts are.
pub(super) fn is_counting(items: &[Item]) -> bool {
    (1..)
        .zip(items)
        .all(|(number, item)| item.value.parse() == Ok(number))
}

/// An input of these `parts`, with the rows of each list in another order.
fn shuffled(parts: &[Part], random: &mut Random) -> String {
    let mut lines = Vec::new();
    for part in parts {
        let mut rows = part.items.chunks(part.width()).collect_vec();
        if part.shape != Shape::Block {
            random.shuffle(&mut rows);
        }
        lines.extend(rows.into_iter().map(|row| row.join(" ")));
    }
    lines.join("\n")
}
