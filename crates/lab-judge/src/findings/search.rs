//! Chooses the inputs for a checked program, and decides which of the things that it shows count.
//!
//! A checked run differs from the ordinary one: it is slower, needs more stack, and has other bytes
//! in memory that has no value. So each of its faults is weighed against the ordinary run.

use std::cell::OnceCell;
use std::collections::HashSet;

use itertools::Itertools;
use lab_course::{Failure, FindingKind};

use super::faults::ALLOCATED;
use super::observe::{CheckedProgram, RunSettings};
use super::reading::Reading;
use super::{Finding, Place, notes, warnings};
use crate::{Attempt, Builder, Built, Ending, Exam, Marks, Source, Verdict};

/// Besides the failing input, at most this many cases are run.
const MOST_CASES: usize = 12;

/// The failing input gets more steps than the others, since it may be a large one.
const STEPS_FOR_THE_FAILURE: u64 = 1 << 24;

/// A loop that has printed this much more than the answer will not stop.
const RUNAWAY_OUTPUT_BYTES: usize = 64 << 10;

/// The search for findings in one C or C++ program.
pub(super) struct Search<'a> {
    pub(super) exam: &'a Exam,
    pub(super) builder: &'a Builder,
    pub(super) source: &'a Source,
    pub(super) built: &'a Built,
    pub(super) program: &'a CheckedProgram,
    pub(super) marks: &'a Marks,
    /// Whether the program may expect another input than ours.
    pub(super) may_be_misread: bool,
    /// They need another run of the compiler, so they are asked for only when they matter.
    pub(super) unset_warnings: OnceCell<Result<String, Failure>>,
}

/// What the runs have shown.
#[derive(Default)]
pub(super) struct Seen {
    pub(super) was_checked: bool,
    /// The first fault. Whatever follows it may only be its result.
    pub(super) fault: Option<Finding>,
    pub(super) leak: Option<Finding>,
    /// The closing braces that were reached, of functions whose results are used.
    pub(super) reached_ends: HashSet<Place>,
    /// What the program printed on the failing input, up to a fault.
    pub(super) printed: Option<String>,
}

impl Search<'_> {
    /// Runs the failing input, if there is one, and then other cases until one shows a fault.
    pub(super) fn run(&self) -> Result<Seen, Failure> {
        let mut seen = Seen::default();
        if let Some(failure) = &self.marks.counterexample {
            self.try_input(failure, true, &mut seen)?;
        }
        for ordinary in self.other_cases() {
            if seen.fault.is_some() || self.may_be_misread {
                break;
            }
            self.try_input(ordinary, false, &mut seen)?;
        }
        Ok(seen)
    }

    /// The short cases that the program gets to the end of, spread from the smallest to the largest.
    fn other_cases(&self) -> Vec<&Attempt> {
        let has_ended = |made: &&Attempt| made.has_finished() || made.verdict == Verdict::Crashed;
        let all = self.marks.short_attempts.iter().filter(has_ended);
        let all = all.collect_vec();
        let chosen = (0..MOST_CASES).map(|at| at * all.len().saturating_sub(1) / (MOST_CASES - 1));
        chosen
            .dedup()
            .filter_map(|at| all.get(at).copied())
            .collect()
    }

    fn try_input(
        &self,
        ordinary: &Attempt,
        is_shown: bool,
        seen: &mut Seen,
    ) -> Result<(), Failure> {
        let question = &ordinary.question;
        let mut settings = RunSettings::default();
        if is_shown {
            settings.most_steps = STEPS_FOR_THE_FAILURE;
        }
        if ordinary.verdict == Verdict::TimeLimit && self.exam.is_tiny(question) {
            settings = settings.for_an_endless_loop();
        }
        if ordinary.run.ending == Ending::OutputLimit {
            settings.most_output = (question.expected.len() + RUNAWAY_OUTPUT_BYTES) as u64;
        }
        let input = &ordinary.typed;
        let observed = self.program.run(input, &question.files, settings)?;
        seen.was_checked |= observed.was_checked();
        let reading = Reading {
            source: self.source,
            program: self.program,
            observed: &observed,
        };
        if is_shown && observed.record.fault().is_some() {
            seen.printed = Some(observed.run.stdout.clone());
        }
        // A program that keeps asking for more has refused our input, or expects another.
        let has_kept_reading = observed.record.first::<0>("kept-reading").is_some();
        if (has_kept_reading && !ordinary.has_finished()) || !ordinary.is_evidence() {
            return Ok(());
        }
        (seen.reached_ends).extend(reading.notes("reached-end").map(|(place, _)| place));
        if self.may_be_misread {
            seen.fault = reading.fault().filter(|_| reading.is_wrong_on_any_input());
            return Ok(());
        }
        let with_input = |mut finding: Finding| {
            finding.input = (!is_shown).then(|| input.clone());
            finding
        };
        seen.fault = self.fault(reading, ordinary)?.map(with_input);
        if seen.leak.is_none() && ordinary.has_finished() {
            seen.leak = reading.leak().map(with_input);
        }
        Ok(())
    }

    fn fault(&self, reading: Reading, ordinary: &Attempt) -> Result<Option<Finding>, Failure> {
        let verdict = ordinary.verdict;
        let has_run_away = matches!(
            verdict,
            Verdict::TimeLimit | Verdict::OutputLimit | Verdict::MemoryLimit
        );
        let Some(fault) = reading.fault() else {
            let has_ended = reading.observed.run.ending.status().is_ok();
            let is_same = reading.observed.run.stdout == ordinary.run.stdout;
            if has_ended && (!is_same || has_run_away) {
                return self.unset_value(reading);
            }
            return Ok(reading.overflow().filter(|_| !verdict.is_right()));
        };
        let name = reading.record().fault().map_or("", |(name, ..)| name);
        let counts = match fault.kind {
            FindingKind::StackOverflow => has_run_away || verdict == Verdict::Crashed,
            // On a larger input, the loop may only be slow.
            FindingKind::EndlessLoop => match verdict {
                Verdict::TimeLimit => self.exam.is_tiny(&ordinary.question),
                _ => has_run_away,
            },
            _ if matches!(name, "bad-address" | "abort") => !verdict.is_right(),
            _ => true,
        };
        // A number with no value is huge in a checked run, and so leads to faults of other kinds.
        let is_vague = matches!(name, "bad-address" | "heap-overrun" | "variable-overrun");
        if is_vague && let Some((place, allocated)) = reading.recent_unset_read() {
            let finding = notes::unset(self.source, place, None);
            return Ok(Some(finding.with(ALLOCATED, self.source, allocated)));
        }
        let has_run_on = fault.kind == FindingKind::EndlessLoop
            && self.exam.is_tiny(&ordinary.question)
            && ordinary.run.ending.status().is_ok();
        if (name == "bad-address" || (has_run_on && !counts))
            && let Some(finding) = self.unset_value(reading)?
        {
            return Ok(Some(finding));
        }
        Ok(counts.then_some(fault))
    }

    /// The two runs behaved differently. That is put down to memory with no value only if the run
    /// or the compiler has seen some, because a program may also print the time or a random number.
    fn unset_value(&self, reading: Reading) -> Result<Option<Finding>, Failure> {
        if reading.record().first::<0>("failed-read").is_some() && self.marks.score() == 0.0 {
            return Ok(None);
        }
        if let Some(finding) = reading.unset_read() {
            return Ok(Some(finding));
        }
        let said = (self.unset_warnings)
            .get_or_init(|| self.builder.warn_of_unset(self.source, self.built));
        let all = warnings::read(said.as_ref().map_err(Failure::clone)?);
        Ok(all.iter().find_map(|it| it.unset_variable(self.source)))
    }
}
