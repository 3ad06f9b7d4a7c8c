//! One of the instructor's programs. It is built and run like a student's, but only once.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use lab_course::{DataFiles, Failure, Limits, ProgramFiles, shorten};
use lab_kit::{Lang, Text, text};

use crate::{Builder, Built, Ending, Language, Run, Source, Unbuilt, machine};

/// A checker that includes `testlib.h` takes several seconds to compile.
const LEAST_COMPILE_TIME: Duration = Duration::from_secs(60);

const MOST_OUTPUT_BYTES: u64 = 32 << 20;

/// Beyond this much output, no more runs of a program are remembered.
const MOST_REMEMBERED_BYTES: usize = 64 << 20;

/// How much of what a program printed goes into a message.
const QUOTED_CHARACTERS: usize = 1500;
const QUOTED_LINES: usize = 20;

#[derive(Debug)]
pub(super) struct OwnProgram {
    pub(super) source: ProgramFiles,
    builder: Arc<Builder>,
    limits: Limits,
    runner: OnceLock<Result<Mutex<Runner>, Failure>>,
}

#[derive(Debug)]
struct Runner {
    built: Built,
    /// By a hash of the arguments, the input and the data files.
    remembered: HashMap<u64, Arc<Finished>>,
    remembered_bytes: usize,
}

/// A run, and how to read its ending.
#[derive(Debug)]
pub(super) struct Finished {
    pub(super) run: Run,
    pub(super) language: Language,
    has_crashed: bool,
}

impl OwnProgram {
    pub(super) fn new(source: ProgramFiles, builder: &Arc<Builder>, limits: Limits) -> OwnProgram {
        let compile_time = limits.compile_time.max(LEAST_COMPILE_TIME);
        OwnProgram {
            source,
            builder: builder.clone(),
            limits: Limits {
                compile_time,
                ..limits
            },
            runner: OnceLock::new(),
        }
    }

    /// Puts the program's path in front of `why`.
    pub(super) fn fault(&self, why: impl Into<Failure>) -> Failure {
        why.into().in_file(&self.source.shown)
    }

    /// Builds the program now, if it has not been built.
    pub(super) fn prepare(&self) -> Result<(), Failure> {
        self.runner().map(drop)
    }

    /// Runs the program, or returns its earlier run with the same arguments, input and files.
    pub(super) fn run(
        &self,
        args: &[String],
        input: &str,
        files: &DataFiles,
    ) -> Result<Arc<Finished>, Failure> {
        let mut hasher = DefaultHasher::new();
        (args, input, files).hash(&mut hasher);
        let key = hasher.finish();
        let mut runner = self
            .runner()?
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(earlier) = runner.remembered.get(&key) {
            return Ok(earlier.clone());
        }
        let (built, limits) = (&runner.built, runner.built.limits(MOST_OUTPUT_BYTES));
        let run = built.run(args, input, files, limits)?;
        if !run.ending.is_success()
            && let Some(fault) = machine::fault_in_running(&run, limits)
        {
            return Err(fault);
        }
        let finished = Arc::new(Finished {
            has_crashed: built.has_crashed(&run),
            language: built.language,
            run,
        });
        let bytes = finished.run.stdout.len() + finished.run.stderr.len();
        if runner.remembered_bytes + bytes <= MOST_REMEMBERED_BYTES {
            runner.remembered_bytes += bytes;
            runner.remembered.insert(key, finished.clone());
        }
        Ok(finished)
    }

    fn runner(&self) -> Result<&Mutex<Runner>, Failure> {
        let build = || {
            let built = self.build().map_err(|why| self.fault(why))?;
            Ok(Mutex::new(Runner {
                built,
                remembered: HashMap::new(),
                remembered_bytes: 0,
            }))
        };
        self.runner
            .get_or_init(build)
            .as_ref()
            .map_err(Failure::clone)
    }

    fn build(&self) -> Result<Built, Failure> {
        let source = Source::of_texts(&self.source.files)?;
        match self.builder.build_with_limits(&source, "", self.limits) {
            Ok(built) => Ok(built),
            Err(Unbuilt::Fault(why)) => Err(why),
            Err(Unbuilt::Rejected(rejection)) => {
                let [en, zh] = Lang::ALL.map(|lang| quoted(&rejection.message(lang)));
                Err(text!("it does not compile{en}", "无法通过编译{zh}").into())
            }
        }
    }
}

impl Finished {
    /// Whether it neither crashed nor exceeded a limit.
    pub(super) fn has_ended_normally(&self) -> bool {
        self.run.ending.status().is_ok() && !self.has_crashed
    }

    /// What the program did wrong, unless it ended normally and wrote its files.
    pub(super) fn trouble(&self) -> Option<Text<String>> {
        let said = quoted(&self.run.stderr);
        let words = match self.run.ending {
            Ending::Exited(_) if self.has_crashed => {
                text!("it crashes{said}", "程序崩溃{said}").to_strings()
            }
            Ending::Exited(_) if self.run.lacks_a_file => text!(
                "it does not write every file that is expected",
                "没有写出所要求的全部文件"
            )
            .to_strings(),
            Ending::Exited(_) => return None,
            Ending::TimeLimit(_) | Ending::Stalled => {
                text!("it exceeds the time limit", "运行超时").to_strings()
            }
            Ending::MemoryLimit => text!("it exceeds the memory limit", "内存超限").to_strings(),
            Ending::OutputLimit => {
                text!("it prints more than 32 MiB", "输出超过了 32 MiB").to_strings()
            }
        };
        Some(words)
    }
}

/// The start of `text`, indented on lines of its own, to follow a message.
pub(crate) fn quoted(text: &str) -> String {
    let start = shorten(text.trim_end(), QUOTED_CHARACTERS);
    let mut lines = Vec::from_iter(start.lines());
    if lines.len() > QUOTED_LINES {
        lines.splice(QUOTED_LINES.., ["…"]);
    }
    lines.iter().map(|line| format!("\n  {line}")).collect()
}
