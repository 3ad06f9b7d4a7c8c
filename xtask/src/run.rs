//! The hidden `run TOPIC` and `count TOPIC`, by which `cardlab` runs an exercise's code as a
//! process of its own.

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

/// Becomes the exercise if `args` ask for that. This comes before clap, because `--help` and
/// `--lang` then belong to the exercise.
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

/// How the `cardlab` at this path is started for the topic called `name`: to run, and to count.
pub(crate) fn programs(cardlab: &Path, name: &str) -> [Program; 2] {
    [RUN, COUNT].map(|command| Program::new(cardlab).args([command, name]))
}
