//! The CPU time of `check` on a right C program, compared with only compiling that program. Also
//! the time that an endless program costs. It runs on Linux.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use lab_kit::cli::say;
use xtask::{TOPICS, cpu_seconds};

const CARDLAB: &str = env!("CARGO_BIN_EXE_cardlab");

/// The commands take turns, so that a change in the machine's speed affects them all.
const TURNS: usize = 15;

/// It gives up by itself, should the grader fail to stop it.
const ENDLESS: &str = "int main(void) {\n    for (long long i = 0; i < 30000000000; i++) {}\n}\n";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let source = folder.path().join("main.c");
    let mut ratios = Vec::new();
    say("topic           gcc, ms   marks   with findings");
    for topic in TOPICS {
        let exercise = topic.exercise().map_err(|why| why.text().en.clone())?;
        let solution = exercise.solution_in_c();
        fs::write(&source, solution.map_err(|why| why.text().en.clone())?.text)?;
        let mut compile = Command::new("gcc");
        compile
            .arg(&source)
            .arg("-o")
            .arg(source.with_extension(""));
        let mut commands = [
            compile,
            check(&source, topic.name, "off"),
            check(&source, topic.name, "on"),
        ];
        let mut seconds = [0.0; 3];
        for _ in 0..TURNS {
            for (command, sum) in commands.iter_mut().zip(&mut seconds) {
                *sum += cost(command, true)?;
            }
        }
        let [bare, marks, findings] = seconds;
        let (marks, findings) = (marks / bare, findings / bare);
        let (name, milliseconds) = (topic.name, 1000.0 * bare / TURNS as f64);
        say(format!(
            "{name:<14} {milliseconds:8.0} {marks:6.1}x {findings:6.1}x"
        ));
        ratios.push((marks, findings));
    }
    let (marks, findings): (Vec<_>, Vec<_>) = ratios.into_iter().unzip();
    let [marks, findings] = [marks, findings].map(|ratios| {
        let sorted = ratios.into_iter().sorted_by(f64::total_cmp).collect_vec();
        sorted[sorted.len() / 2]
    });
    say(format!("{:<23} {marks:6.1}x {findings:6.1}x", "median"));

    fs::write(&source, ENDLESS)?;
    let seconds = cost(&mut check(&source, TOPICS[0].name, "on"), false)?;
    let limits = seconds / lab_course::Limits::USUAL.time.as_secs_f64();
    say(format!("an endless program: {limits:.1} time limits"));
    Ok(())
}

fn check(source: &Path, topic: &str, findings: &str) -> Command {
    let mut command = Command::new(CARDLAB);
    command.arg("check").arg(source).args(["--topic", topic]);
    command.env("CARDLAB_FINDINGS", findings);
    command
}

/// The CPU time of `command`, in seconds.
fn cost(command: &mut Command, should_pass: bool) -> Result<f64, Box<dyn Error>> {
    let now = || cpu_seconds().ok_or("this benchmark needs Linux");
    let before = now()?;
    if command.output()?.status.success() != should_pass {
        return Err(format!("unexpected result of {command:?}").into());
    }
    Ok(now()? - before)
}
