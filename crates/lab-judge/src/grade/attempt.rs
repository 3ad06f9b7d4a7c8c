//! One run of a student's program, and its verdict.

use std::process::ExitStatus;

use lab_course::Failure;

use crate::{Built, Language, Likeness, Limits, Question, Run, Verdict, machine};

/// There is room for a prompt before every item of the input, for wide spacing in the answer,
/// and for pages of other text.
const OUTPUT_PER_INPUT_BYTE: usize = 20;
const OUTPUT_PER_ANSWER_BYTE: usize = 4;
const SPARE_OUTPUT_BYTES: usize = 256 << 10;

/// What is spare for a program that keeps running away. Python takes long to print the whole.
const SHORT_SPARE_OUTPUT_BYTES: usize = 32 << 10;

/// What each language prints when the system, or its own limit, refuses memory.
const OUT_OF_MEMORY: [&str; 4] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "memory allocation of ",
];

/// What Python and Java print when their way to pause finds that the input has ended.
const END_OF_INPUT: [&str; 2] = ["\nEOFError", "NoSuchElementException: No line found"];

/// What a program made of a question.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// What was asked.
    pub question: Question,
    /// What happened.
    pub run: Run,
    /// What that is worth.
    pub verdict: Verdict,
    /// It gave the right answer, and then failed only by reading past the end of the input.
    pub(super) has_waited_for_a_key: bool,
    /// The answer can be found in its output, but only in text that is no answer.
    pub(crate) is_coincidence: bool,
}

impl Attempt {
    /// Runs a program that has had this many `overruns` of the limits on time or output.
    pub fn make(built: &Built, question: Question, overruns: usize) -> Result<Attempt, Failure> {
        let bytes = OUTPUT_PER_INPUT_BYTE * question.input.len()
            + OUTPUT_PER_ANSWER_BYTE * question.expected.len();
        let spare = match overruns {
            ..Limits::OVERRUNS_TO_CUT => SPARE_OUTPUT_BYTES,
            _ => SHORT_SPARE_OUTPUT_BYTES,
        };
        let limits = Limits {
            time: built.time_limit,
            memory: built.memory_limit,
            output: (bytes + spare) as u64,
        };
        let limits = limits.after(overruns);
        let run = built.run(&question.input, limits)?;
        let has_said = |words: &[&str]| words.iter().any(|words| run.stderr.contains(words));
        let has_crashed =
            (run.ending.status()).is_ok_and(|status| is_crash(status, built.language));
        let has_reached_end_of_input = has_said(&END_OF_INPUT);
        let on_output = match run.ending.status() {
            Ok(_) if !has_crashed || has_reached_end_of_input => Some(question.check(&run.stdout)?),
            _ => None,
        };
        let verdict = match (run.ending.status(), on_output) {
            (Err(verdict), _) => verdict,
            (_, Some(Likeness::Same)) => Verdict::Accepted,
            (_, Some(Likeness::Presentation)) => Verdict::Presentation,
            _ if !has_crashed => Verdict::WrongAnswer,
            _ if has_said(&OUT_OF_MEMORY) => Verdict::MemoryLimit,
            _ => Verdict::Crashed,
        };
        let has_waited_for_a_key = has_reached_end_of_input && verdict.is_right();
        if !verdict.is_right()
            && let Some(fault) = machine::fault_in_running(&run, limits)
        {
            return Err(fault);
        }
        Ok(Attempt {
            question,
            run,
            verdict,
            has_waited_for_a_key,
            is_coincidence: false,
        })
    }

    /// Whether the program came to its end by itself and in good order.
    pub(super) fn has_finished(&self) -> bool {
        self.verdict.is_right() || self.verdict == Verdict::WrongAnswer
    }
}

/// In C a status means little: `void main` leaves any, and textbooks end with `return OK`.
fn is_crash(status: ExitStatus, language: Language) -> bool {
    match status.code() {
        None => true,
        // Windows reports an exception as a status that starts with C0.
        Some(code) if language.is_c_or_cpp() => code.cast_unsigned() >> 24 == 0xC0,
        Some(code) => code != 0,
    }
}
