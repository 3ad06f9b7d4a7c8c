//! Time and memory at the largest size, and at a tenth of it.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use lab_course::Failure;
use lab_kit::course::Growth;
use lab_kit::{Lang, cli, text};

use super::programs::Programs;
use super::{median, under};

const RUNS: usize = 3;

/// A topic and its arguments, the size, and how its time should grow. `N` among the arguments
/// stands for the size; without one, the size is that of a sample to read.
const WORKS: [(&str, &str, usize, Growth); 9] = [
    ("flip-cards", "", 10_000_000, Growth::Linearithmic),
    ("poker-sort", "", 1_000_000, Growth::Linear),
    ("poker-sort", "--method bitset", 1_000_000, Growth::Linear),
    ("radix-deck", "", 10_000_000, Growth::Linear),
    ("josephus-ring", "--method list", 50_000, Growth::Quadratic),
    (
        "josephus-ring",
        "--method tree",
        1_000_000,
        Growth::Linearithmic,
    ),
    ("topo-sort", "", 1_000_000, Growth::Linear),
    ("blackjack", "", 1_000_000, Growth::Linear),
    (
        "blackjack",
        "simulate --rules casino --rounds N",
        100_000_000,
        Growth::Linear,
    ),
];

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    /// The peak memory, on systems that report it.
    kibibytes: Option<u64>,
}

pub(super) fn topics() -> [&'static str; WORKS.len()] {
    WORKS.map(|(topic, ..)| topic)
}

pub(super) fn table(programs: &Programs<'_>, lang: Lang) -> Result<String, Failure> {
    let mut rows = Vec::new();
    for (topic, args, size, growth) in WORKS {
        let work = format!("{topic} {args}");
        cli::say(text!("Timing {work}", "正在测量 {work}").get(lang));
        let cost_at = |size| {
            cost(programs, topic, args, size).map_err(|error| {
                Failure::from(text!(
                    "cannot run {topic}: {error}",
                    "无法运行 {topic}：{error}"
                ))
            })
        };
        let (small, large) = (cost_at(size / 10)?, cost_at(size)?);
        let memory = |cost: Cost| {
            cost.kibibytes
                .map_or("-".to_owned(), |peak| format!("{}", peak.div_ceil(1024)))
        };
        rows.push([
            work,
            size.to_string(),
            format!(
                "{:.0} / {:.0}",
                1000.0 * small.seconds,
                1000.0 * large.seconds
            ),
            format!("{:.1}x", large.seconds / small.seconds),
            format!("{:.1}x", growth.at(size) / growth.at(size / 10)),
            format!("{} / {}", memory(small), memory(large)),
        ]);
    }
    let header = match lang {
        Lang::En => [
            "at N/10 and at N",
            "N",
            "time, ms",
            "grows",
            "predicted",
            "memory, MiB",
        ],
        Lang::Zh => [
            "规模为 N/10 和 N 时",
            "N",
            "用时（ms）",
            "增长",
            "理论值",
            "内存（MiB）",
        ],
    };
    Ok(under(header, rows))
}

fn cost(programs: &Programs<'_>, topic: &str, args: &str, size: usize) -> io::Result<Cost> {
    let (program, size) = (programs.exercise(topic), size.to_string());
    // Use a file, because keeping such large inputs in memory would disturb the measurement.
    let input = programs.scratch.path().join("input");
    let sample = File::create(&input)?;
    if !args.contains('N') {
        watch(
            Command::new(program)
                .args(["sample", "--seed=1", "--size", &size])
                .stdout(sample),
        )?;
    }
    let args = args.replace('N', &size);
    let run = |_| run_on(program, &args, &input);
    let costs: Vec<Cost> = (0..RUNS).map(run).collect::<io::Result<_>>()?;
    Ok(Cost {
        seconds: median(costs.iter().map(|cost| cost.seconds)),
        kibibytes: costs.iter().filter_map(|cost| cost.kibibytes).max(),
    })
}

fn run_on(program: &Path, args: &str, input: &Path) -> io::Result<Cost> {
    let mut command = Command::new(program);
    command
        .args(args.split_whitespace())
        .stdin(File::open(input)?);
    watch(command.stdout(Stdio::null()).stderr(Stdio::null()))
}

/// Runs `command`, and samples its memory every millisecond. The peak that the system reports at
/// exit is no use, because it is never less than this process's own.
fn watch(command: &mut Command) -> io::Result<Cost> {
    let (started, mut child, mut kibibytes) = (Instant::now(), command.spawn()?, None);
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => break,
            Some(status) => return Err(io::Error::other(status.to_string())),
            None => kibibytes = peak_memory(child.id()).or(kibibytes),
        }
        thread::sleep(Duration::from_millis(1));
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok(Cost { seconds, kibibytes })
}

/// The most memory that a running process has had, in KiB. Only Linux has this file.
pub fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}
