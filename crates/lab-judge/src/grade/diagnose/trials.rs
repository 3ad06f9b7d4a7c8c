//! The runs that a diagnosis rests on: the cases, and a limited number of further runs.

use itertools::Itertools;
use lab_cards::Random;
use lab_course::{Failure, Values};

use super::neighbours::{Change, item_count, neighbour};
use crate::{Attempt, Built, Exam, Question, Reading, Verdict};

/// Further runs stop after this many, or after this many of them have run out of time.
const MOST_RUNS: usize = 100;
const MOST_TIME_OUTS: usize = 4;

/// How many variations are made of the example and of the failing inputs together.
const VARIATIONS: usize = 24;
const VARIED_FAILURES: usize = 2;

/// The variations of an input take turns to have this many changes. With few, a special case
/// usually stays in the input.
const CHANGES_IN_A_VARIATION: [usize; 2] = [8, 2];

/// A longer input is not taken apart.
const LONGEST_INPUT_BYTES: usize = 256 << 10;

/// One run.
pub(super) struct Trial {
    pub(super) attempt: Attempt,
    /// The parts of its input. `None` if the input is too long, has data files of its own, or has
    /// no description.
    pub(super) values: Option<Values>,
}

impl Trial {
    pub(super) fn has_passed(&self) -> bool {
        self.attempt.has_right_logic()
    }
}

/// The runs of one program, and the means to make more.
pub(super) struct Trials<'a> {
    pub(super) exam: &'a Exam,
    built: &'a Built,
    /// The runs that are to be explained.
    pub(super) all: Vec<Trial>,
    /// Failures on large inputs that are not to be explained.
    pub(super) aside: Vec<Trial>,
    /// Whether the program was run on every small case.
    pub(super) is_complete: bool,
    /// The parts of the assignment's example.
    pub(super) example: Option<Values>,
    random: Random,
    runs: usize,
    time_outs: usize,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        exam: &'a Exam,
        built: &'a Built,
        cases: &[Attempt],
        simplest: &Attempt,
    ) -> Trials<'a> {
        let small = |asked: &&Question| exam.is_evidence(asked);
        let made = cases.iter().map(|made| &made.question);
        let mut trials = Trials {
            exam,
            built,
            all: Vec::new(),
            aside: Vec::new(),
            is_complete: made.filter(small).count() >= exam.questions.iter().filter(small).count(),
            example: exam.read(&exam.example().input),
            random: Random::new(0),
            runs: 0,
            time_outs: 0,
        };
        for attempt in cases.iter().chain([simplest]) {
            trials.add_if_new(attempt);
        }
        trials
    }

    /// Adds a run that was made elsewhere.
    pub(super) fn add_if_new(&mut self, attempt: &Attempt) {
        if attempt.is_evidence() && self.find(&attempt.question.input).is_none() {
            self.add(attempt.clone());
        }
    }

    /// The runs that can be compared with a known mistake's.
    pub(super) fn small(&self) -> impl Iterator<Item = &Attempt> + Clone {
        let attempts = self.all.iter().map(|trial| &trial.attempt);
        attempts.filter(|made| self.exam.is_evidence(&made.question))
    }

    /// The inputs of the runs that passed, or of those that failed.
    pub(super) fn inputs(&self, have_passed: bool) -> impl Iterator<Item = &Values> + Clone {
        let trials = self.all.iter();
        let trials = trials.filter(move |trial| trial.has_passed() == have_passed);
        trials.filter_map(|trial| trial.values.as_ref())
    }

    pub(super) fn is_mostly_wrong(&self) -> bool {
        let passes = self.all.iter().filter(|trial| trial.has_passed());
        4 * passes.count() < self.all.len()
    }

    /// Leaves out some large runs, which are not to be explained.
    pub(super) fn set_aside(&mut self, is_apart: impl Fn(&Trial) -> bool) {
        self.aside
            .extend(self.all.extract_if(.., |it| is_apart(it)));
    }

    /// The earlier run on `input`, if there was one.
    pub(super) fn find(&self, input: &str) -> Option<usize> {
        let mut inputs = self.all.iter().map(|trial| &*trial.attempt.question.input);
        inputs.position(|known| known == input)
    }

    /// Whether the program passes on an input that is in its clean form. `None` if that cannot be
    /// found out.
    pub(super) fn passes(&mut self, input: String) -> Result<Option<bool>, Failure> {
        if let Some(index) = self.find(&input) {
            return Ok(Some(self.all[index].has_passed()));
        }
        if !self.built.can_read(&input) {
            return Ok(None);
        }
        let always_times_out = !self.all.is_empty()
            && (self.all.iter()).all(|it| it.attempt.verdict == Verdict::TimeLimit);
        if self.runs >= MOST_RUNS || self.time_outs >= MOST_TIME_OUTS || always_times_out {
            return Ok(None);
        }
        self.runs += 1;
        // The input may break a rule that the problem's description does not state. If the
        // solution then fails, that must not cost the student a mark.
        let Ok(question) = self.exam.question("trial", input) else {
            return Ok(None);
        };
        // A small input needs no more than the reduced limits that apply after many overruns.
        let is_small =
            self.exam.is_small(&question) && self.exam.problem.examiner.can_measure_work();
        let attempt = Attempt::make(self.built, question, if is_small { usize::MAX } else { 0 })?;
        if attempt.verdict == Verdict::TimeLimit {
            self.time_outs += if is_small { 1 } else { MOST_TIME_OUTS };
        }
        let has_passed = attempt.has_right_logic();
        if !attempt.is_evidence() {
            return Ok(None);
        }
        self.add(attempt);
        Ok(Some(has_passed))
    }

    /// Runs variations of the example and of small cases that fail. They keep the sizes, so they
    /// suit even a program that can take few of the cases.
    pub(super) fn vary(&mut self) -> Result<(), Failure> {
        let is_small = |trial: &&Trial| self.exam.is_small(&trial.attempt.question);
        let failures = self
            .all
            .iter()
            .filter(is_small)
            .filter(|it| !it.has_passed());
        // Most faults cannot show on a tiny input, so those of the example's size come first.
        let usual = self.example.as_ref().map_or(0, item_count);
        let failures = failures.filter_map(|trial| trial.values.clone());
        let failures = failures.sorted_by_key(|values| item_count(values).abs_diff(usual));
        let mut originals = failures.take(VARIED_FAILURES).collect_vec();
        // A program with a fixed size can take too few cases to show whether it is right.
        let has_few_runs = self.all.len() < VARIATIONS / 2;
        if (originals.is_empty() && !has_few_runs)
            || !self.all.iter().any(|trial| trial.attempt.has_finished())
        {
            return Ok(());
        }
        originals.extend(self.example.clone());
        let count = VARIATIONS / originals.len().max(1);
        for original in originals {
            for changes in CHANGES_IN_A_VARIATION.into_iter().cycle().take(count) {
                let mut varied = original.clone();
                for _ in 0..changes {
                    varied = self
                        .neighbour(&varied, Change::KeepingSizes)
                        .unwrap_or(varied);
                }
                if let Some(input) = self.exam.valid(&varied) {
                    self.passes(input)?;
                }
            }
        }
        Ok(())
    }

    /// Makes one random change to `values`. `None` if the result is not a valid input.
    pub(super) fn neighbour(&mut self, values: &Values, change: Change) -> Option<Values> {
        let example = self.example.as_ref().unwrap_or(values);
        let changed = neighbour(values, example, change, &mut self.random)?;
        let input = self.exam.valid(&changed);
        self.exam.read(&input.filter(|it| self.built.can_read(it))?)
    }

    fn add(&mut self, attempt: Attempt) {
        let question = &attempt.question;
        let has_usual_files = question.files == self.exam.problem.examiner.data_files();
        let values = self.exam.read(&question.input).filter(|_| has_usual_files);
        self.all.push(Trial { attempt, values });
    }
}

impl Exam {
    /// The parts of `input`, if the problem describes them.
    pub(super) fn read(&self, input: &str) -> Option<Values> {
        let reads = self.exercise().reads()?;
        (input.len() <= LONGEST_INPUT_BYTES).then(|| reads.read(input).ok())?
    }

    /// The clean form of `values`, if they make a valid input.
    pub(super) fn valid(&self, values: &Values) -> Option<String> {
        match self.problem.examiner.clean(values.to_string().as_bytes()) {
            Ok(Reading::Valid(input)) => Some(input),
            _ => None,
        }
    }
}
