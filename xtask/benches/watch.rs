//! The time from saving a finished program to the verdict of `check --watch`, for each topic.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use lab_course::{Exercise, Language, TextFile};
use lab_kit::Lang;
use lab_kit::cli::say;
use xtask::TOPICS;

const CARDLAB: &str = env!("CARGO_BIN_EXE_cardlab");
const SAVES: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    say(format!("The median of {SAVES} saves, in seconds"));
    for topic in TOPICS {
        let exercise = topic.exercise().map_err(|why| why.text().en.clone())?;
        let [rust, c] = [Language::Rust, Language::C].map(|it| median_wait(&exercise, it));
        let (rust, c) = (rust?.as_secs_f64(), c?.as_secs_f64());
        say(format!("{:<14} Rust {rust:.2}  C {c:.2}", topic.name));
    }
    Ok(())
}

fn median_wait(exercise: &Exercise, language: Language) -> Result<Duration, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let start = ["start", ".", exercise.name(), "--language", language.code()];
    Command::new(CARDLAB)
        .args(start)
        .current_dir(&folder)
        .output()?;
    let home = folder.path().join(exercise.starter_folder(language));
    let files = solved(exercise, language).map_err(|why| why.text().en.clone())?;
    for file in &files {
        fs::write(home.join(&file.path), &file.text)?;
    }

    let mut watcher = Command::new(CARDLAB)
        .args(["check", "--watch", "--lang", "en"])
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let output = BufReader::new(watcher.stdout.take().ok_or("it has an output")?);
    let mut verdicts = output
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.contains(" / 100"));
    verdicts.next();
    let mut waits = Vec::new();
    for number in 0..SAVES {
        thread::sleep(Duration::from_millis(300));
        let saved = Instant::now();
        save(&home, &files[0], number)?;
        if !verdicts
            .next()
            .is_some_and(|line| line.contains("100.0 / 100"))
        {
            watcher.kill()?;
            return Err(format!("{} did not pass", exercise.name()).into());
        }
        waits.push(saved.elapsed());
    }
    writeln!(watcher.stdin.take().ok_or("it has an input")?, "q")?;
    watcher.wait()?;
    waits.sort();
    Ok(waits[SAVES / 2])
}

fn solved(exercise: &Exercise, language: Language) -> Result<Vec<TextFile>, lab_course::Failure> {
    if language == Language::Rust {
        return exercise.starter_sources(language, Lang::En, usize::MAX);
    }
    let mut in_c = exercise.solution_in_c()?;
    in_c.path = "main.c".to_owned();
    Ok(vec![in_c])
}

/// With new statements in its first function, which also move all the code below.
fn save(home: &Path, file: &TextFile, number: usize) -> std::io::Result<()> {
    let opens_function =
        |line: &&str| line.ends_with(" {") && (line.contains("fn ") || line.contains(" main("));
    let opening = file.text.lines().find(opens_function).unwrap_or_default();
    let edited = format!("{opening}\n{}", "if (1 < 0) {}\n".repeat(number + 1));
    fs::write(
        home.join(&file.path),
        file.text.replacen(opening, &edited, 1),
    )
}
