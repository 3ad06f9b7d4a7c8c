//! The hidden `run TOPIC` and `count TOPIC`, by which `cardlab` runs an exercise's code as a
//! process of its own.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::Program;
use lab_kit::course::Survey;
use lab_kit::{Lang, cli, spaced, text};

use crate::Entry;

const RUN: &str = "run";
const COUNT: &str = "count";

/// Becomes the exercise if `args` ask for that. This comes before clap, because `--help` and
/// `--lang` then belong to the exercise.
pub(crate) fn hand_over(topics: &[Entry], args: &[OsString]) -> Option<ExitCode> {
    let [_, command, name, ..] = args else {
        return None;
    };
    let topic = topics.iter().find(|topic| name == topic.name)?;
    if command == COUNT {
        let series = topic.examiner.study.series.iter();
        let mut all = series.map(|it| it.counts().to_vec()).collect_vec();
        all.extend(topic.examiner.survey.iter().flat_map(Survey::counts));
        let mut lines = all.iter().map(spaced);
        return Some(cli::print(Lang::En, lines.join("\n")));
    }
    (command == RUN).then(|| (topic.main)(args[2..].to_vec()))
}

/// The program that is this `topic`.
pub(crate) fn program(topic: &Entry) -> Result<Program, Failure> {
    Ok(ourselves()?.args([RUN, topic.name]))
}

/// The counts of the topic's study and then of its survey. `None` if its code fails.
pub(crate) fn counts(topic: &Entry) -> Result<Option<Vec<Vec<u64>>>, Failure> {
    let printed = ourselves()?.output(&[COUNT, topic.name], "")?;
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
    Ok(printed.and_then(|text| text.lines().map(numbers).collect()))
}

fn ourselves() -> Result<Program, Failure> {
    env::current_exe().map(Program::new).map_err(|error| {
        Failure::from(text!(
            "cannot find cardlab's own file: {error}",
            "找不到 cardlab 自身的程序文件：{error}"
        ))
    })
}
