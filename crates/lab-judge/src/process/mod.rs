//! Runs a compiler or a program under limits, and then ends it and every process that it started.

mod allowance;
mod spent;
mod streams;
mod system;
mod watch;

cfg_select! {
    all(target_os = "linux", target_pointer_width = "64") => {
        mod sandbox;
    }
    _ => {
        #[path = "sandbox/unavailable.rs"]
        mod sandbox;
    }
}

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use lab_kit::text;

use crate::Verdict;
use lab_course::Failure;
use streams::Streams;
use system::Child;
use watch::{Usage, watch};

pub(crate) use allowance::{Allowance, Signal};
pub(crate) use sandbox::Sandbox;
pub use sandbox::can_confine;
pub(crate) use spent::time_spent;
pub use system::survive_file_size_limit;
pub use watch::Interrupt;

/// The system refuses to allocate only at this many times the memory limit. The system counts
/// reserved memory, such as a huge static array, but our limit counts only memory that is used.
const RESERVED_PER_USED: u64 = 4;

/// A program to run. Unless it has a sandbox, it is limited but must be trusted.
#[derive(Debug)]
pub struct Program {
    path: PathBuf,
    args: Vec<OsString>,
    /// In a sandbox this is the whole environment. Outside, it is added to ours.
    env: Vec<(&'static str, OsString)>,
    folder: Option<PathBuf>,
    sandbox: Option<Sandbox>,
    interrupt: Interrupt,
}

/// What a confined process may access, in addition to the system's libraries.
#[derive(Debug)]
#[cfg_attr(
    not(all(target_os = "linux", target_pointer_width = "64")),
    expect(dead_code, reason = "only Linux has a sandbox")
)]
pub(crate) struct Access {
    /// Files and folders that it may read and run.
    pub(crate) readable: Vec<PathBuf>,
    /// Files and folders that it may not read, even inside `readable` or the system's folders.
    pub(crate) hidden: Vec<PathBuf>,
    /// The one folder in which it may write.
    pub(crate) scratch: PathBuf,
    /// A compiler may also start the system's programs.
    pub(crate) is_compiler: bool,
}

/// What a process may use.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// CPU time. The process may also sleep for this long.
    pub time: Duration,
    /// Bytes of memory in use.
    pub memory: u64,
    /// Bytes in each output stream, and on Unix in each file that it writes.
    pub output: u64,
}

/// What a process did.
#[derive(Debug, Clone)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Standard output, decoded as UTF-8 or else GBK. Invalid bytes become U+FFFD.
    pub stdout: String,
    /// Standard error, decoded in the same way.
    pub stderr: String,
    /// The wall-clock time, including start-up.
    pub elapsed: Duration,
    /// The CPU time of the process and of those that it started.
    pub cpu: Duration,
    /// Whether it took anything from standard input.
    pub has_read: bool,
    /// Whether it failed to write a data file that its case expects.
    pub(crate) lacks_a_file: bool,
    /// The length of the longer of its two outputs.
    pub(crate) output_bytes: u64,
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It exited, or was ended by a signal that we did not send.
    Exited(ExitStatus),
    /// It needed more than this much CPU time.
    TimeLimit(Duration),
    /// It was waiting for something, and did not compute.
    Stalled,
    /// It needed more memory than it may have.
    MemoryLimit,
    /// It printed more than it may.
    OutputLimit,
}

impl Ending {
    /// The exit status, or the verdict for the limit that was exceeded.
    pub(crate) fn status(self) -> Result<ExitStatus, Verdict> {
        match self {
            Ending::Exited(status) => Ok(status),
            Ending::TimeLimit(_) | Ending::Stalled => Err(Verdict::TimeLimit),
            Ending::MemoryLimit => Err(Verdict::MemoryLimit),
            Ending::OutputLimit => Err(Verdict::OutputLimit),
        }
    }

    /// The signal that ended the process, if we did not send it and the machine may have caused it.
    pub(crate) fn signal(self) -> Option<Signal> {
        system::signal(self.status().ok()?)
    }

    /// Whether it ended by itself, with the status 0.
    pub fn is_success(self) -> bool {
        self.status().is_ok_and(|status| status.success())
    }
}

impl Limits {
    pub(crate) const OVERRUNS_TO_CUT: usize = 2;

    /// The limits for a small case after this many time-outs. The time is reduced, or else a
    /// program that often loops would take a minute to grade.
    pub(crate) fn after(self, time_outs: usize) -> Limits {
        let time = if time_outs < Limits::OVERRUNS_TO_CUT {
            self.time
        } else {
            self.time / 5
        };
        Limits { time, ..self }
    }
}

impl Program {
    /// The executable at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Program {
        Program {
            path: path.into(),
            args: Vec::new(),
            // What is recorded must not depend on the user's settings.
            env: vec![("NO_COLOR", "1".into()), ("RUST_BACKTRACE", "0".into())],
            folder: None,
            sandbox: None,
            interrupt: Interrupt::default(),
        }
    }

    /// Adds arguments, which come before those of each run.
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Program {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the working folder.
    pub fn working_in(mut self, folder: &Path) -> Program {
        self.folder = Some(folder.to_owned());
        self
    }

    /// Confines an installed tool like a compiler, because it will read an untrusted file. That
    /// file must be in `folder`, which becomes the working folder.
    pub fn confined_to(self, folder: &Path) -> Result<Program, Failure> {
        let real = self.path.canonicalize().unwrap_or(self.path.clone());
        // The tool's plug-ins are beside it, or among its libraries.
        let home = real.parent().unwrap_or(&real);
        let access = Access {
            readable: vec![
                home.to_owned(),
                home.with_file_name("lib"),
                folder.to_owned(),
            ],
            hidden: Vec::new(),
            scratch: folder.to_owned(),
            is_compiler: true,
        };
        let sandbox = Sandbox::new(&access).map_err(|error| self.cannot_run(error))?;
        let program = self.env("LC_ALL", "C.UTF-8");
        Ok(program.within(folder.to_owned(), Some(sandbox)))
    }

    pub(crate) fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Program {
        self.env.push((name, value.into()));
        self
    }

    pub(crate) fn stopped_by(mut self, interrupt: &Interrupt) -> Program {
        self.interrupt = interrupt.clone();
        self
    }

    pub(crate) fn within(mut self, folder: PathBuf, sandbox: Option<Sandbox>) -> Program {
        (self.folder, self.sandbox) = (Some(folder), sandbox);
        self
    }

    /// Runs the program until it ends or exceeds a limit, and then ends every process that it
    /// started. Returns an error only if the program cannot be run at all.
    pub fn run(&self, args: &[String], input: &[u8], limits: Limits) -> Result<Run, Failure> {
        let with_text = |(mut run, stdout): (Run, File)| {
            run.stdout = streams::read_text(&stdout, limits.output)?;
            Ok(run)
        };
        let run = self.try_run(args, input, limits).and_then(with_text);
        run.map_err(|error| self.cannot_run(error))
    }

    /// Like [`Program::run`] with no input, but for binary output, which is returned as a file.
    pub fn run_for_bytes(&self, args: &[String], limits: Limits) -> Result<(Run, File), Failure> {
        let run = self.try_run(args, &[], limits);
        run.map_err(|error| self.cannot_run(error))
    }

    fn cannot_run(&self, error: io::Error) -> Failure {
        let path = self.path.display();
        if error.kind() == io::ErrorKind::FileTooLarge {
            return Failure::from(text!(
                "cannot run {path}: its input is larger than this machine allows a file to be; raise that limit (ulimit -f)",
                "无法运行 {path}：输入数据超过了本机限定的文件大小，请调高这项限制（ulimit -f）",
            ));
        }
        text!("cannot run {path}: {error}", "无法运行 {path}：{error}").into()
    }

    fn try_run(&self, args: &[String], input: &[u8], limits: Limits) -> io::Result<(Run, File)> {
        self.interrupt.check()?;
        let mut streams = Streams::new(input)?;
        let started = Instant::now();
        let child = match &self.sandbox {
            Some(sandbox) => sandbox.spawn(self, args, &streams, limits)?,
            None => Child::spawn(self.command(args, &streams)?, limits)?,
        };
        let stopped = watch(&child, &streams, limits, &self.interrupt);
        let (status, usage) = child.end()?;
        let elapsed = started.elapsed();

        // The process may also have exceeded a limit and ended between two checks.
        let output_bytes = streams.longest_output()?;
        let ending = stopped?.or(limits.exceeded_by(usage, output_bytes));
        let has_read = streams.was_input_read()?;
        let [stdout, stderr] = streams.into_outputs()?;
        let run = Run {
            ending: ending.unwrap_or(Ending::Exited(status)),
            stdout: String::new(),
            stderr: streams::read_text(&stderr, limits.output)?,
            elapsed,
            cpu: usage.cpu,
            has_read,
            lacks_a_file: false,
            output_bytes,
        };
        spent::count(&run);
        Ok((run, stdout))
    }

    fn command(&self, args: &[String], streams: &Streams) -> io::Result<Command> {
        let [stdin, stdout, stderr] = streams.files();
        let mut command = Command::new(&self.path);
        command
            .args(&self.args)
            .args(args)
            .envs(self.env.iter().cloned())
            .stdin(stdin.try_clone()?)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }
}
