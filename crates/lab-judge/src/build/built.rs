//! A program that has been built, and its runs.

use std::fs;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lab_course::{DataFiles, Failure};

use super::Habit;
use super::build_folder::{BUILD, BuildFolder, RUN};
use super::history::{BRIEF_TIME, History};
use super::job::write;
use crate::folder::{entries, remove};
use crate::process::Signal;
use crate::{Language, Limits, Program, Protocol, Run};

/// A program that is ready to run. Its runs share one working folder, so they must take turns.
#[derive(Debug)]
pub struct Built {
    /// The language that it was compiled as.
    pub language: Language,
    /// The compiler and its version.
    pub compiler: String,
    /// What had to be tolerated.
    pub habits: Vec<Habit>,
    /// The limits for one run.
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: u64,
    /// How it reads and prints, if that has been learned and is not as the assignment asks.
    pub protocol: Option<Arc<Protocol>>,
    /// How a C or C++ program was made to compile.
    pub(super) recipe: Option<super::c::Recipe>,
    /// The same program with checks, once that has been built.
    pub(crate) second_build: OnceLock<Box<crate::findings::SecondBuild>>,
    pub(crate) history: History,
    pub(super) program: Program,
    pub(super) folder: BuildFolder,
}

impl Built {
    /// Runs the program in a folder that has only the given `files`. The files that it must write
    /// are appended to its output.
    pub(crate) fn run(
        &self,
        args: &[String],
        input: &str,
        files: &DataFiles,
        limits: Limits,
    ) -> Result<Run, Failure> {
        let run_once = || self.run_and_collect(args, input, files, limits, []);
        let (mut run, _) = run_once()?;
        // Try once more if something else killed it, as Linux does when it is short of memory.
        if run.ending.signal() == Some(Signal::Stop) {
            (run, _) = run_once()?;
        }
        self.history.add(&run);
        Ok(run)
    }

    /// Whether a virtual machine or an interpreter must start before each run.
    pub(crate) fn is_slow_to_start(&self) -> bool {
        matches!(self.language, Language::Java | Language::Python)
    }

    /// The time for a tiny input. It is less than `usual` while the program has only ever run out
    /// of time.
    pub(crate) fn time_for_tiny_input(&self, usual: Duration) -> Duration {
        match self.history.seems_endless() && !self.is_slow_to_start() {
            true => usual.min(BRIEF_TIME),
            false => usual,
        }
    }

    /// Runs it with arguments, under the limits of a case.
    pub fn run_command(&self, args: &[String], input: &str) -> Result<Run, Failure> {
        self.run(args, input, &DataFiles::default(), self.limits(1 << 20))
    }

    /// The limits of a case in which it may print this many bytes.
    pub(crate) fn limits(&self, output: u64) -> Limits {
        Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            output,
        }
    }

    /// In C the exit status means little: `void main` returns an arbitrary value, and textbook
    /// programs end with `return OK`.
    pub(crate) fn has_crashed(&self, run: &Run) -> bool {
        run.ending.status().is_ok_and(|status| match status.code() {
            None => true,
            // Windows reports an exception as a status that starts with C0.
            Some(code) if self.language.is_c_or_cpp() => code.cast_unsigned() >> 24 == 0xC0,
            Some(code) => code != 0,
        })
    }

    /// Runs it once, and also returns the `wanted` files. One that it has not written is empty.
    pub(crate) fn run_and_collect<const N: usize>(
        &self,
        args: &[String],
        input: &str,
        files: &DataFiles,
        limits: Limits,
        wanted: [&str; N],
    ) -> Result<(Run, [Vec<u8>; N]), Failure> {
        let folder = self.folder.path().join(RUN);
        for (name, bytes) in &files.given {
            write(&folder.join(name), bytes)?;
        }
        let mut run = self.program.run(args, input.as_bytes(), limits)?;
        // Python's tracebacks have absolute paths, so remove our folder from them.
        let sources = self.folder.path().join(BUILD).join("");
        run.stderr = run.stderr.replace(&*sources.to_string_lossy(), "");

        for name in &files.written {
            let bytes = read_written(&folder.join(name), limits.output);
            run.lacks_a_file |= bytes.is_none();
            DataFiles::append(&mut run.stdout, name, bytes.as_deref());
        }
        let read = |name| read_written(&folder.join(name), limits.output).unwrap_or_default();
        let collected = wanted.map(read);
        for path in entries(&folder) {
            // What cannot be removed harms only the program that made it.
            let _ = remove(&path);
        }
        Ok((run, collected))
    }
}

/// Only an ordinary file counts. A link could lead us to a file that the program may not read.
fn read_written(path: &Path, most_bytes: u64) -> Option<Vec<u8>> {
    let facts = path.symlink_metadata().ok()?;
    (facts.is_file() && facts.len() <= most_bytes).then(|| fs::read(path).ok())?
}
