//! The `trace` command.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::problem;
use crate::json::json;
use crate::print::{print, print_in_colour};
use crate::{Lang, Settings, Topic, Trace, Tracer, arguments, text};

pub(super) const NAME: &str = "trace";

const USUAL_FRAMES: usize = 200;
const MOST_FRAMES: usize = 2000;

pub(super) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Read an input, show the structure step by step, and count the operations",
        "读入一组数据，逐步显示数据结构的变化，并统计操作次数",
    );
    let json_help = lang.pick("Print JSON instead of drawing", "不绘图，改为输出 JSON");
    let frames_help = text!(
        "The maximum number of frames, from 0 to {MOST_FRAMES} (default: {USUAL_FRAMES})",
        "最多显示的帧数，取值 0～{MOST_FRAMES}（默认 {USUAL_FRAMES}）",
    );
    arguments::command(NAME, about, lang)
        .arg(arguments::switch("json", lang).help(json_help))
        .arg(
            arguments::number_option("frames", 0..=MOST_FRAMES, lang)
                .help(frames_help.render(lang)),
        )
}

pub(super) fn run<T: Topic>(
    tracer: Tracer<T::Problem>,
    lang: Lang,
    options: &ArgMatches,
    settings: &Settings,
) -> ExitCode {
    let problem = match problem::read::<T>(lang) {
        Ok(problem) => problem,
        Err(status) => return status,
    };
    let frames = options.get_one("frames").copied();
    let mut trace = Trace::new(lang, frames.unwrap_or(USUAL_FRAMES));
    tracer(problem, settings, &mut trace);
    if options.get_flag("json") {
        print(lang, json(|json| trace.write_json(T::NAME, json)))
    } else {
        print_in_colour(lang, trace.to_text())
    }
}
