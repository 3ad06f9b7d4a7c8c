//! Runs a checked build, and collects what its run-time saw.

use lab_course::{DataFiles, Failure};

use super::Place;
use super::lines::LineTable;
use super::record::Record;
use crate::build::{CheckedBuild, Coverage};
use crate::{Built, Limits, Run};

const SETTINGS_FILE: &str = "cardlab-settings";
const RECORD_FILE: &str = "cardlab-record";
const STRUCTURE_FILE: &str = "cardlab-structure";

/// The run-time stops a program long before these. Its own heap needs much of the memory.
const LIMITS: Limits = Limits {
    time: std::time::Duration::from_secs(2),
    memory: 512 << 20,
    output: 16 << 20,
};

/// A program with checks built in.
#[derive(Debug)]
pub(crate) struct CheckedProgram {
    built: Built,
    pub(crate) executable: Vec<u8>,
    pub(super) coverage: Coverage,
    lines: LineTable,
}

/// The same as `struct settings` in `runtime/runtime.h`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RunSettings {
    pub(crate) most_steps: u64,
    pub(crate) most_output: u64,
    pub(crate) most_milliseconds: u64,
    pub(crate) structure: u64,
}

impl Default for RunSettings {
    /// Enough for a small case. They take a few hundredths of a second.
    fn default() -> RunSettings {
        RunSettings {
            most_steps: 1 << 21,
            most_output: 1 << 20,
            most_milliseconds: u64::MAX,
            structure: 0,
        }
    }
}

impl RunSettings {
    /// A loop may spend its time in the library, as in `srand`, and take too few steps to be stopped
    /// by their number. So a run that is known to be endless is also stopped by its CPU time.
    pub(crate) fn for_an_endless_loop(self) -> RunSettings {
        RunSettings {
            most_milliseconds: 200,
            ..self
        }
    }
}

/// One run of a checked program.
#[derive(Debug)]
pub(crate) struct Observed {
    pub(crate) run: Run,
    pub(crate) record: Record,
    /// What `runtime/structure.c` wrote.
    pub(crate) structure: Vec<u8>,
    /// An address in this run, less the same address in the executable.
    pub(crate) slide: u64,
}

impl Observed {
    /// Whether the run-time could set itself up.
    pub(super) fn was_checked(&self) -> bool {
        self.record.first::<1>("main").is_some()
    }
}

impl CheckedProgram {
    /// `None` if its addresses cannot be turned into lines.
    pub(crate) fn new(build: CheckedBuild) -> Option<CheckedProgram> {
        Some(CheckedProgram {
            lines: LineTable::read(&build.executable)?,
            built: build.built,
            executable: build.executable,
            coverage: build.coverage,
        })
    }

    /// Runs it on `input`, which must already be in the program's own protocol.
    pub(crate) fn run(
        &self,
        input: &str,
        files: &DataFiles,
        settings: RunSettings,
    ) -> Result<Observed, Failure> {
        let numbers = [
            settings.most_steps,
            settings.most_output,
            settings.most_milliseconds,
            settings.structure,
        ];
        let mut files = files.clone();
        let bytes = numbers.map(u64::to_le_bytes).concat();
        files.given.insert(SETTINGS_FILE.to_owned(), bytes.into());
        let time = LIMITS.time.max(self.built.time_limit);
        let wanted = [RECORD_FILE, STRUCTURE_FILE];
        let (run, [record, structure]) =
            (self.built).run_and_collect(&[], input, &files, Limits { time, ..LIMITS }, wanted)?;
        let record = Record::read(&record);
        let [main] = record.first("main").unwrap_or_default();
        Ok(Observed {
            run,
            record,
            structure,
            slide: main.wrapping_sub(self.lines.main),
        })
    }

    /// The student's line that ends just before `address`, as the places in a record do.
    pub(crate) fn place(&self, observed: &Observed, address: u64) -> Option<Place> {
        let in_file = address.wrapping_sub(observed.slide);
        self.lines.place(in_file.wrapping_sub(1))
    }
}
