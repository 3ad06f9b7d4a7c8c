//! The hidden commands `run TOPIC` and `count TOPIC`, which `cardlab` uses to run an exercise's
//! code in a separate process.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use itertools::Itertools;
use lab_judge::Program;
use lab_kit::course::Survey;
use lab_kit::{Lang, cli, spaced};

use crate::Entry;

const RUN: &str = "run";
const COUNT: &str = "count";

/// Runs the exercise's own `main` if `args` ask for that. This happens before clap parses them,
/// because `--help` and `--lang` then belong to the exercise.
pub(crate) fn hand_over(topics: &[Entry], args: &[OsString]) -> Option<ExitCode> {
    let [_, command, name, ..] = args else {
        return None;
    };
    let topic = topics.iter().find(|topic| name == topic.name)?;
    if command == COUNT {
        let series = topic.study.series.iter();
        let mut all = series.map(|it| it.counts().to_vec()).collect_vec();
        all.extend(topic.survey.iter().flat_map(Survey::counts));
        let mut lines = all.iter().map(spaced);
        return Some(cli::print(Lang::En, lines.join("\n")));
    }
    (command == RUN).then(|| (topic.main)(args[2..].to_vec()))
}

/// The `run` and `count` commands of the `cardlab` at this path, for the topic called `name`.
pub(crate) fn programs(cardlab: &Path, name: &str) -> [Program; 2] {
    [RUN, COUNT].map(|command| Program::new(cardlab).args([command, name]))
}
