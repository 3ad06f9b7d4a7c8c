//! `bench`: compares the fast methods with the best programs that we know of, as ratios in one run.
//!
//! `docs/performance.md` has the figures, and says how they are taken.

mod grader;
mod growth;
mod programs;
mod race;
mod races;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use lab_kit::{Lang, cli, layout};

use crate::{options, places};
use lab_course::Failure;
use programs::Programs;
use races::Peers;

pub use grader::cpu_seconds;
pub use growth::peak_memory;

pub(crate) const NAME: &str = "bench";

const PARTS: [&str; 3] = ["races", "growth", "grader"];
const USUAL_TURNS: usize = 9;

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Measure the fast methods and the grader against programs in C and C++",
        "测量各种快速算法和评测程序的性能，并与 C、C++ 程序对比",
    );
    let parts = Arg::new("part")
        .value_name("PART")
        .num_args(1..)
        .value_parser(PARTS)
        .hide_possible_values(true)
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "races against other programs, growth at ten times the size, or the grader's cost (default: all)",
            "races 与其他程序对比，growth 规模扩大十倍，grader 评测的开销（默认全部）",
        ));
    let turns = cli::number_option("turns", 1..=1000_usize, lang).help(lang.pick(
        "How many times each program of a race is timed (default: 9)",
        "对比时每个程序计时的次数（默认 9）",
    ));
    let freebj = options::path_option("freebj", "PATH", lang).help(lang.pick(
        "Also race the simulator freebj, which you have built",
        "同时与自行编译的模拟程序 freebj 对比",
    ));
    let analyser = options::path_option("possibly-wrong", "PATH", lang).help(lang.pick(
        "Also race the program `strategy` of possibly-wrong/blackjack, which you have built",
        "同时与自行编译的 possibly-wrong/blackjack 中的 strategy 程序对比",
    ));
    cli::command(NAME, about, lang).args([parts, turns, freebj, analyser])
}

/// The status is 1 if two programs that should agree do not. A missed target is only reported.
pub(crate) fn bench(options: &ArgMatches, lang: Lang) -> Result<ExitCode, Failure> {
    let root = places::checkout_for(NAME)?;
    let peer = |name| {
        options
            .get_one::<PathBuf>(name)
            .map(|path| programs::peer(path))
            .transpose()
    };
    let peers = Peers {
        freebj: peer("freebj")?,
        analyser: peer("possibly-wrong")?,
    };
    let turns = options.get_one("turns").copied().unwrap_or(USUAL_TURNS);

    let mut status = ExitCode::SUCCESS;
    for part in options::chosen(options, "part", &PARTS, |name| name) {
        let table = match part {
            "races" => {
                let programs = Programs::build(root, races::TOPICS)?;
                let results = race::run_all(&races::all(&programs, &peers)?, turns, lang)?;
                if results.iter().any(race::Row::disagrees) {
                    status = ExitCode::FAILURE;
                }
                race::table(&results, lang)
            }
            "growth" => growth::table(&Programs::build(root, growth::topics())?, lang)?,
            _ => grader::table(lang)?,
        };
        if cli::print(lang, format!("{table}\n\n")) != ExitCode::SUCCESS {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(status)
}

/// The rows under their header, with each column lined up.
fn under<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let all: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    layout::table(&all)
}

/// A target, and whether it was reached.
fn verdict(target: &str, is_met: bool, lang: Lang) -> String {
    match is_met {
        true => format!("{target} {}", lang.pick("met", "达到")),
        false => format!("{target} {}", lang.pick("missed", "未达到")),
    }
}

/// The middle one, which a few disturbed runs do not move.
fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
