//! Checks our own programs against their snapshots, byte for byte.

use std::time::Duration;

use lab_course::{Case, Failure};
use lab_kit::cli::BAD_USAGE;
use lab_kit::suite::Kind;

use crate::{Limits, Program, Run, Verdict};

/// A case takes milliseconds, and no snapshot comes near the limit on output.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory: 256 << 20,
    output: 1 << 20,
};

/// A run for a figure does real work, which takes seconds in a debug build or on a slow machine.
const FIGURE_LIMITS: Limits = Limits {
    time: Duration::from_secs(15),
    ..LIMITS
};

impl Program {
    /// Runs one of our own programs and returns its output. `None` if it fails or exceeds a limit.
    pub fn output(&self, args: &[&str], input: &str) -> Result<Option<String>, Failure> {
        Ok(self.successful_run(args, input)?.map(|run| run.stdout))
    }

    /// Like [`Program::output`], but returns the whole run.
    pub fn successful_run(&self, args: &[&str], input: &str) -> Result<Option<Run>, Failure> {
        let args: Vec<String> = args.iter().map(|&arg| arg.to_owned()).collect();
        let run = self.run(&args, input.as_bytes(), FIGURE_LIMITS)?;
        Ok(run.ending.is_success().then_some(run))
    }
}

/// A case, and the program's run on it.
#[derive(Debug, Clone)]
pub struct Judged {
    /// What was asked.
    pub case: Case,
    /// What happened.
    pub run: Run,
}

impl Judged {
    /// The stream that the snapshot records.
    pub fn actual(&self) -> &str {
        match self.case.check.kind {
            Kind::Refused => &self.run.stderr,
            _ => &self.run.stdout,
        }
    }

    /// Whether the verdict is [`Verdict::Accepted`].
    pub fn has_passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// How the run compares with the snapshot.
    pub fn verdict(&self) -> Verdict {
        let status = match self.run.ending.status() {
            Ok(status) => status.code(),
            Err(verdict) => return verdict,
        };
        let check = &self.case.check;
        let answered_bad_input = check.kind == Kind::Refused && !self.run.stdout.is_empty();
        if status != Some(0) && status != Some(BAD_USAGE.into()) {
            Verdict::Crashed
        } else if status != Some(check.exit_status())
            || self.actual() != self.case.expected
            || answered_bad_input
        {
            Verdict::WrongAnswer
        } else {
            Verdict::Accepted
        }
    }
}

/// Runs `program` once for each case. It is an error only if the program cannot be run at all.
pub fn judge(program: &Program, cases: Vec<Case>) -> Result<Vec<Judged>, Failure> {
    let mut results = Vec::new();
    let mut time_outs = 0;
    for case in cases {
        let run = program.run(&case.check.args, &case.input, LIMITS.after(time_outs))?;
        let judged = Judged { case, run };
        time_outs += usize::from(judged.verdict() == Verdict::TimeLimit);
        results.push(judged);
    }
    Ok(results)
}
