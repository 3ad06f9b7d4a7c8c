//! The one place where a process is started.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

/// The most that is kept of each output stream. No snapshot comes near it.
const OUTPUT_LIMIT: usize = 1 << 20;

/// A program to run. It is limited in time and output, but not confined, so it must be trusted.
#[derive(Debug, Clone)]
pub struct Program {
    /// The executable.
    pub path: PathBuf,
    /// The arguments that come before those of each run.
    pub args: Vec<String>,
}

/// What a process did.
#[derive(Debug, Clone)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Standard output. Bytes that are not UTF-8 have become U+FFFD.
    pub stdout: String,
    /// Standard error, likewise.
    pub stderr: String,
    /// The time on the clock, start-up included.
    pub elapsed: Duration,
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// By itself, or by a signal that was not ours.
    Exited(ExitStatus),
    /// It was still running after this long.
    TimeLimit(Duration),
    /// It printed more than is kept.
    OutputLimit,
}

impl Program {
    pub(crate) fn run(
        &self,
        args: &[String],
        input: &[u8],
        time_limit: Duration,
    ) -> io::Result<Run> {
        let started = Instant::now();
        let mut child = Command::new(&self.path)
            .args(&self.args)
            .args(args)
            // What is recorded must not depend on the user's settings.
            .env("NO_COLOR", "1")
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut stdin = child.stdin.take().expect("stdin is piped");
        let stdout = child.stdout.take().expect("stdout is piped");
        let stderr = child.stderr.take().expect("stderr is piped");

        // A thread for each pipe, or one that filled up would stall the program and us.
        thread::scope(|scope| {
            // A program may end without reading its input, so failing to write is no error.
            scope.spawn(move || stdin.write_all(input));
            let stdout = scope.spawn(|| read_limited(stdout));
            let stderr = scope.spawn(|| read_limited(stderr));
            let ending = wait(&mut child, time_limit)?;
            let elapsed = started.elapsed();

            let stdout = stdout.join().expect("reading does not panic")?;
            let stderr = stderr.join().expect("reading does not panic")?;
            let has_flooded = stdout.len().max(stderr.len()) > OUTPUT_LIMIT;
            Ok(Run {
                ending: if has_flooded {
                    Ending::OutputLimit
                } else {
                    ending
                },
                stdout: String::from_utf8_lossy(&stdout).into_owned(),
                stderr: String::from_utf8_lossy(&stderr).into_owned(),
                elapsed,
            })
        })
    }
}

/// Reads one byte past the limit at most, and then closes the pipe.
fn read_limited(pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn wait(child: &mut Child, time_limit: Duration) -> io::Result<Ending> {
    if let Some(status) = child.wait_timeout(time_limit)? {
        return Ok(Ending::Exited(status));
    }
    child.kill()?;
    child.wait()?;
    Ok(Ending::TimeLimit(time_limit))
}
