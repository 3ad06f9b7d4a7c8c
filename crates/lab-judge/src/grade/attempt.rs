//! One run of a student's program, and its verdict.

use lab_course::Failure;

use crate::{Built, Likeness, Limits, Question, Run, Verdict, machine};

/// The output limit leaves room for a prompt before every input item, for wide spacing in the
/// answer, and for pages of other text.
const OUTPUT_PER_INPUT_BYTE: usize = 20;
const OUTPUT_PER_ANSWER_BYTE: usize = 4;
const SPARE_OUTPUT_BYTES: usize = 256 << 10;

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
    /// What happened.
    pub run: Run,
    /// The verdict on the run.
    pub verdict: Verdict,
    /// The program gave the right answer, and then failed only by reading past the end of the
    /// input.
    pub(super) has_waited_for_a_key: bool,
    /// The answer appears in the output, but only by chance, such as inside a prompt.
    pub(crate) is_coincidence: bool,
}

impl Attempt {
    /// Runs the program. `overruns` is how often it has already exceeded the time or output limit.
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
        let run = built.run(&[], &question.input, &question.files, limits)?;
        let has_said = |words: &[&str]| words.iter().any(|words| run.stderr.contains(words));
        let has_crashed = built.has_crashed(&run);
        let has_reached_end_of_input = has_said(&END_OF_INPUT);
        let on_output = match run.ending.status() {
            Ok(_) if run.lacks_a_file => None,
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

    /// Whether the program ended normally, without crashing or exceeding a limit.
    pub(super) fn has_finished(&self) -> bool {
        self.verdict.is_right() || self.verdict == Verdict::WrongAnswer
    }
}
