//! One run of a student's program, and its verdict.

use std::borrow::Cow;
use std::sync::Arc;

use lab_course::{Failure, Level};

use crate::compare::{compare, is_run_together};
use crate::protocol::{Answer, without_endless_prompts};
use crate::{Built, Ending, Likeness, Limits, Question, Run, Verdict, machine};

/// The output limit leaves room for a prompt before every input item, for wide spacing in the
/// answer, and for pages of other text.
const OUTPUT_PER_INPUT_BYTE: usize = 20;
const OUTPUT_PER_ANSWER_BYTE: usize = 4;
const SPARE_OUTPUT_BYTES: usize = 256 << 10;

/// A program with a learned protocol may echo its input, and print a sentence for each item.
const WORDY_OUTPUT_FACTOR: usize = 4;

/// The smaller allowance for a program that keeps exceeding limits. Python is slow to reach the
/// usual one.
const SHORT_SPARE_OUTPUT_BYTES: usize = 32 << 10;

/// What each language prints when the system, or its own limit, refuses memory.
const OUT_OF_MEMORY: [&str; 4] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "memory allocation of ",
];

/// What Python and Java print when a "press Enter" pause reaches the end of the input.
const END_OF_INPUT: [&str; 2] = ["\nEOFError", "NoSuchElementException: No line found"];

/// The result of running a program on one question.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// What was asked.
    pub question: Question,
    /// What was typed: the question's input, in the program's own protocol.
    pub typed: Arc<str>,
    /// What happened.
    pub run: Run,
    /// The verdict on the run.
    pub verdict: Verdict,
    /// The program gave the right answer, and then failed only by reading past the end of the
    /// input.
    pub(super) has_waited_for_a_key: bool,
    /// The answer appears in the output, but only by chance, such as inside a prompt.
    pub(crate) is_coincidence: bool,
    /// The answer that was read from the output, if its place has been learned.
    pub(crate) found: Option<Answer>,
    /// Why it has failed, if the reason is how the program reads or prints, and not its logic.
    pub(crate) mismatch: Option<Mismatch>,
}

impl Attempt {
    /// Runs the program. `overruns` is how often it has already exceeded the time or output limit.
    pub fn make(
        built: &Built,
        mut question: Question,
        overruns: usize,
    ) -> Result<Attempt, Failure> {
        let protocol = built.protocol.as_ref();
        let typed = protocol.map_or(question.input.clone(), |it| {
            it.typed(&question.input).into()
        });
        let mut bytes =
            OUTPUT_PER_INPUT_BYTE * typed.len() + OUTPUT_PER_ANSWER_BYTE * question.expected.len();
        if let Some(protocol) = protocol {
            question = protocol.as_typed(question, &typed);
            bytes *= WORDY_OUTPUT_FACTOR;
        }
        let spare = match overruns {
            ..Limits::OVERRUNS_TO_CUT => SPARE_OUTPUT_BYTES,
            _ => SHORT_SPARE_OUTPUT_BYTES,
        };
        let mut limits = built.limits((bytes + spare) as u64).after(overruns);
        if overruns >= Limits::OVERRUNS_TO_CUT && question.level == Level::Basic {
            limits.time = built.time_for_tiny_input(limits.time);
        }
        let mut run = built.run(&[], &typed, &question.files, limits)?;
        if !matches!(run.ending, Ending::TimeLimit(_)) {
            built.history.note_an_ending();
        }
        let mut exceeded = run.ending.status().err();
        if run.ending == Ending::OutputLimit
            && protocol.is_some_and(|it| it.never_ends)
            && let Some(length) = without_endless_prompts(&run.stdout).map(str::len)
        {
            run.stdout.truncate(length);
            exceeded = None;
        }
        let has_crashed = built.has_crashed(&run);
        let has_reached_end_of_input = has_read_past_the_end(&run);
        let has_output =
            exceeded.is_none() && !run.lacks_a_file && (!has_crashed || has_reached_end_of_input);
        let (likeness, found) = match protocol {
            _ if !has_output => (Likeness::Different, None),
            Some(protocol) => protocol.check(&question, &run.stdout)?,
            None => (question.check(&run.stdout)?, None),
        };
        let verdict = match (exceeded, likeness) {
            (Some(verdict), _) => verdict,
            (_, Likeness::Same) => Verdict::Accepted,
            (_, Likeness::Presentation) => Verdict::Presentation,
            _ if !has_crashed => Verdict::WrongAnswer,
            _ if has_said(&run, &OUT_OF_MEMORY) => Verdict::MemoryLimit,
            _ => Verdict::Crashed,
        };
        let has_waited_for_a_key = has_reached_end_of_input && verdict.is_right();
        if !verdict.is_right()
            && let Some(fault) = machine::fault_in_running(&run, limits)
        {
            return Err(fault);
        }
        let is_readable = protocol.is_none_or(|it| it.can_read(&question.input));
        let mut attempt = Attempt {
            mismatch: None,
            question,
            typed,
            run,
            verdict,
            has_waited_for_a_key,
            is_coincidence: false,
            found,
        };
        attempt.mismatch = attempt.find_mismatch(is_readable);
        Ok(attempt)
    }

    /// Whether it is an attempt at this very case.
    pub(super) fn is_at(&self, case: &Question) -> bool {
        Arc::ptr_eq(&self.question.input, &case.input)
    }

    /// Whether the program ended normally, without crashing or exceeding a limit.
    pub(crate) fn has_finished(&self) -> bool {
        self.verdict.is_right() || self.verdict == Verdict::WrongAnswer
    }

    /// The program's answer as it was understood, in the assignment's words.
    pub fn answer(&self) -> Cow<'_, str> {
        match &self.found {
            Some(found) => found.text(&self.question.expected).into(),
            None => self.run.stdout.as_str().into(),
        }
    }

    /// How close that answer is to `output`, leaving out the lines that the program never prints.
    pub(crate) fn likeness_to(&self, output: &str) -> Likeness {
        match &self.found {
            Some(found) if found.is_like(output) => Likeness::Presentation,
            // It was found where no probe had it.
            Some(_) if self.verdict.is_right() && *output == *self.question.expected => {
                Likeness::Presentation
            }
            Some(_) => Likeness::Different,
            // Its verdict can be no better, and a closer match would seem a sign of a mistake.
            None if self.typed != self.question.input => {
                compare(output, &self.run.stdout).min(Likeness::Presentation)
            }
            None => compare(output, &self.run.stdout),
        }
    }

    /// Whether it says anything about the program's logic.
    pub(crate) fn is_evidence(&self) -> bool {
        !self.run.lacks_a_file
            && self.mismatch != Some(Mismatch::FixedParts)
            && !self.found.as_ref().is_some_and(|it| it.is_declined)
    }

    fn find_mismatch(&self, is_readable: bool) -> Option<Mismatch> {
        let expected = &self.question.expected;
        let lacks_a_line = |found: &Answer| found.is_declined || found.lacks_only_lines;
        match self.verdict {
            Verdict::Accepted | Verdict::Presentation => None,
            _ if !is_readable => Some(Mismatch::FixedParts),
            Verdict::WrongAnswer if self.found.as_ref().is_some_and(lacks_a_line) => {
                Some(Mismatch::MissingLine)
            }
            Verdict::WrongAnswer if is_run_together(expected, &self.answer()) => {
                Some(Mismatch::RunTogether)
            }
            _ => None,
        }
    }
}

/// A failure that is no bug in the program's logic. The more telling ones come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mismatch {
    /// The right numbers, with no space between some of them.
    RunTogether,
    /// The answer has a line that the program never prints.
    MissingLine,
    /// The program has fixed values for some parts of the input, and this input has others.
    FixedParts,
}

/// Whether the program stopped because it wanted more input than there was.
pub(crate) fn has_read_past_the_end(run: &Run) -> bool {
    has_said(run, &END_OF_INPUT)
}

fn has_said(run: &Run, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| run.stderr.contains(phrase))
}
