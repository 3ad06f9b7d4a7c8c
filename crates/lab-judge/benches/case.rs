//! The CPU time that one case costs, beside starting the same program bare.
//!
//! Run it on Linux with `cargo bench -p lab-judge`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use lab_course::Level;
use lab_judge::{Attempt, Builder, Question, Settings, Source, Verdict};
use lab_kit::course::Scale;

const PROGRAM: &str = r#"#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", 2 * n); }"#;

/// The ways take turns, so that a change in the machine's speed reaches them all.
const ROUNDS: usize = 10;
const RUNS_IN_A_ROUND: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [source, executable, input] = ["a.c", "a", "input"].map(|name| folder.path().join(name));
    fs::write(&source, PROGRAM)?;
    fs::write(&input, "21\n")?;
    let mut compile = Command::new("gcc");
    assert!(
        compile
            .arg(&source)
            .arg("-o")
            .arg(&executable)
            .status()?
            .success()
    );

    let [confined, unconfined] = [true, false].map(|is_confined| {
        let settings = Settings {
            is_confined,
            ..Settings::new(&[], folder.path().to_owned())
        };
        let source = Source::load(&source).expect("it has just been written");
        Builder::new(settings)
            .build(&source, "")
            .expect("it compiles")
    });
    let question = Question {
        name: "example".to_owned(),
        level: Level::Basic,
        scale: Scale::of_size(1),
        input: "21\n".into(),
        expected: "42\n".into(),
    };
    let case = |built| {
        let attempt = Attempt::make(built, question.clone(), 0);
        assert!(attempt.is_ok_and(|attempt| attempt.verdict == Verdict::Accepted));
    };
    let bare = || {
        let mut command = Command::new(&executable);
        let input = File::open(&input).expect("it has just been written");
        let status = command
            .env_clear()
            .stdin(input)
            .stdout(Stdio::null())
            .status();
        assert!(status.is_ok_and(|status| status.success()));
    };
    let ways: [(&str, &dyn Fn()); 3] = [
        ("bare", &bare),
        ("confined", &|| case(&confined)),
        ("unconfined", &|| case(&unconfined)),
    ];

    let mut ticks = [0.0; 3];
    for _ in 0..ROUNDS {
        for ((_, run), ticks) in ways.iter().zip(&mut ticks) {
            let before = cpu_ticks()?;
            (0..RUNS_IN_A_ROUND).for_each(|_| run());
            *ticks += cpu_ticks()? - before;
        }
    }
    for ((name, _), own) in ways.iter().zip(ticks) {
        let milliseconds = 10.0 * own / (ROUNDS * RUNS_IN_A_ROUND) as f64;
        let ratio = own / ticks[0];
        writeln!(io::stdout(), "{name:<12}{milliseconds:.2} ms  {ratio:.2}x")?;
    }
    Ok(())
}

/// The user and system time of this process and its children, in hundredths of a second.
fn cpu_ticks() -> io::Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let times = stat.split(' ').skip(13).take(4);
    Ok(times.filter_map(|field| field.parse::<f64>().ok()).sum())
}
