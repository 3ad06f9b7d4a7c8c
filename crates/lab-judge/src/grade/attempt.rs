//! One run of a student's program, and its verdict.

use std::process::ExitStatus;

use lab_kit::cli::Failure;

use crate::{Built, Language, Likeness, Limits, Question, Run, Verdict, compare};

/// There is room for a prompt before every item of the input, and for a page of other text.
const OUTPUT_PER_BYTE: usize = 20;
const SPARE_OUTPUT_BYTES: usize = 256 << 10;

/// What each language prints when the system, or its own limit, refuses memory.
const OUT_OF_MEMORY: [&str; 4] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "memory allocation of ",
];

/// What a program made of a question.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// What was asked.
    pub question: Question,
    /// What happened.
    pub run: Run,
    /// What that is worth.
    pub verdict: Verdict,
}

impl Attempt {
    /// Runs a program that has had this many `time_outs`.
    pub fn make(built: &Built, question: Question, time_outs: usize) -> Result<Attempt, Failure> {
        let bytes = question.input.len() + question.expected.len();
        let limits = Limits {
            time: built.time_limit,
            memory: built.memory_limit,
            output: (OUTPUT_PER_BYTE * bytes + SPARE_OUTPUT_BYTES) as u64,
        };
        let run = built.run(&question.input, limits.after(time_outs))?;
        let verdict = match run.ending.status() {
            Err(verdict) => verdict,
            Ok(status) if is_crash(status, built.language) => {
                if OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words)) {
                    Verdict::MemoryLimit
                } else {
                    Verdict::Crashed
                }
            }
            Ok(_) => match compare(&question.expected, &run.stdout) {
                Likeness::Same => Verdict::Accepted,
                Likeness::Presentation => Verdict::Presentation,
                Likeness::Different => Verdict::WrongAnswer,
            },
        };
        Ok(Attempt {
            question,
            run,
            verdict,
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
