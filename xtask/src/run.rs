//! The hidden `run TOPIC`, by which `cardlab` runs an exercise as a process of its own.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use lab_judge::Program;
use lab_kit::cli::Failure;
use lab_kit::text;

use crate::Entry;

const NAME: &str = "run";

/// Becomes the exercise if `args` ask for that. This comes before clap, because `--help` and
/// `--lang` then belong to the exercise.
pub(crate) fn hand_over(topics: &[Entry], args: &[OsString]) -> Option<ExitCode> {
    let [_, command, name, ..] = args else {
        return None;
    };
    let topic = topics
        .iter()
        .find(|topic| command == NAME && name == topic.name)?;
    Some((topic.main)(args[2..].to_vec()))
}

/// The program that is this `topic`.
pub(crate) fn program(topic: &Entry) -> Result<Program, Failure> {
    let path = env::current_exe().map_err(|error| {
        Failure::from(text!(
            "cannot find cardlab's own file: {error}",
            "找不到 cardlab 自身的程序文件：{error}"
        ))
    })?;
    Ok(Program::new(path).args([NAME, topic.name]))
}
