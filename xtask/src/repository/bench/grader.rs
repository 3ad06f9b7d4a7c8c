//! Measures the grader's CPU time for one case, compared with just starting the same program.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use lab_course::disk::{self, cannot_write};
use lab_course::{Failure, Level};
use lab_judge::{
    Attempt, BuildSettings, Builder, Built, OneRightAnswer, Question, Source, Verdict,
};
use lab_kit::course::Scale;
use lab_kit::{Lang, cli, text};

use super::{programs, under, verdict};

const PROGRAM: &str = r#"#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\n", 2 * n); }"#;

/// The three ways of running take turns, so that a change in the machine's speed affects them all.
const TURNS: usize = 10;
const RUNS_IN_A_TURN: usize = 500;

/// A confined case should cost at most this many times as much as just starting the program.
const TARGET: f64 = 2.0;

pub(super) fn table(lang: Lang) -> Result<String, Failure> {
    let scratch = disk::scratch()?;
    let [source, input] = ["double.c", "input"].map(|name| scratch.path().join(name));
    for (path, text) in [(&source, PROGRAM), (&input, "21\n")] {
        fs::write(path, text).map_err(|error| cannot_write(path, error))?;
    }
    let executable = programs::compile(&source, scratch.path())?;
    let (Some(executable), true) = (executable, lab_judge::can_confine()) else {
        let notice = lang.pick(
            "  the grader's cost is skipped: it needs gcc, and Linux with Landlock",
            "  已跳过评测开销的测量：需要 gcc 和支持 Landlock 的 Linux",
        );
        return Ok(notice.to_owned());
    };
    cli::say(lang.pick("Timing the grader", "正在测量评测的开销"));
    let failure = || {
        Failure::from(text!(
            "the grader's trial program failed",
            "用于测量评测开销的程序运行失败"
        ))
    };
    let seconds = time_each_way(&source, &executable, &input).ok_or_else(failure)?;

    let names = match lang {
        Lang::En => ["a bare start", "a case, confined", "a case, unconfined"],
        Lang::Zh => ["直接启动", "评测一个用例（隔离）", "评测一个用例（不隔离）"],
    };
    let targets = [
        String::new(),
        verdict(
            &format!("{TARGET}x"),
            seconds[1] <= TARGET * seconds[0],
            lang,
        ),
        String::new(),
    ];
    let row = |(way, target): (usize, String)| {
        let milliseconds = 1000.0 * seconds[way] / (TURNS * RUNS_IN_A_TURN) as f64;
        let ratio = seconds[way] / seconds[0];
        [
            names[way].to_owned(),
            format!("{milliseconds:.2} ms"),
            format!("{ratio:.2}x"),
            target,
        ]
    };
    let header = match lang {
        Lang::En => ["the grader", "CPU time", "cost", "target"],
        Lang::Zh => ["评测的开销", "CPU 时间", "倍数", "目标"],
    };
    Ok(under(header, targets.into_iter().enumerate().map(row)))
}

/// The CPU time of the bare starts, the confined cases and the unconfined ones. `None` if any fails.
fn time_each_way(source: &Path, executable: &Path, input: &Path) -> Option<[f64; 3]> {
    let (confined, unconfined) = (build(source, true)?, build(source, false)?);
    let question = Question {
        name: "example".to_owned(),
        level: Level::Basic,
        scale: Scale::of_size(1),
        input: "21\n".into(),
        files: Default::default(),
        expected: "42\n".into(),
        checker: Arc::new(OneRightAnswer),
    };
    let case = |built| {
        let attempt = Attempt::make(built, question.clone(), 0);
        attempt.is_ok_and(|attempt| attempt.verdict == Verdict::Accepted)
    };
    let bare = || {
        let mut command = Command::new(executable);
        command.env_clear().stdout(Stdio::null());
        let status = File::open(input).and_then(|input| command.stdin(input).status());
        status.is_ok_and(|status| status.success())
    };
    let ways: [&dyn Fn() -> bool; 3] = [&bare, &|| case(&confined), &|| case(&unconfined)];

    let mut seconds = [0.0; 3];
    for _ in 0..TURNS {
        for (run, seconds) in ways.iter().zip(&mut seconds) {
            let before = cpu_seconds()?;
            if !(0..RUNS_IN_A_TURN).all(|_| run()) {
                return None;
            }
            *seconds += cpu_seconds()? - before;
        }
    }
    Some(seconds)
}

fn build(source: &Path, is_confined: bool) -> Option<Built> {
    let settings = BuildSettings {
        is_confined,
        ..BuildSettings::new(&[], source.parent()?.to_owned())
    };
    Builder::new(settings)
        .build(&Source::load(source).ok()?, "")
        .ok()
}

/// The user and system time of this process and its children. Only Linux has this file.
pub fn cpu_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let times = stat.split(' ').skip(13).take(4);
    let hundredths = times.filter_map(|field| field.parse::<f64>().ok());
    Some(hundredths.sum::<f64>() / 100.0)
}
