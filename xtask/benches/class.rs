//! Grades a made-up class, and reports the time and the grader's peak memory. The CPU time is
//! compared with that of only compiling the same programs. It runs on Linux.
//!
//! `cargo bench -p xtask --bench class` has 120 students; add `-- 1200` for 1,200.

#[path = "../tests/grading/mistakes.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod mistakes;

use std::error::Error;
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use itertools::Itertools;
use lab_cards::Random;
use lab_kit::cli::say;
use serde_json::Value;
use xtask::{TOPICS, cpu_seconds, peak_memory};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The first so many topics.
const TOPICS_EACH: usize = 7;

const REPORT_BYTES: usize = 500_000;

/// It gives up by itself, should the grader fail to stop it.
const ENDLESS_LOOP: &str = "int main(void) { while (clock() < 30 * CLOCKS_PER_SEC) {}";

const MARKS_ALONE: &str = "format = 1\nfindings = false\nlearn_protocols = false\n";
const RUBRIC: &str = "[manual]\nreport = 30\n";

#[derive(Clone, Copy)]
enum Quality {
    Right,
    Wrong,
    Endless,
}

fn main() -> Result<(), Box<dyn Error>> {
    let students = env::args().find_map(|arg| arg.parse().ok()).unwrap_or(120);
    let folder = tempfile::tempdir()?;
    let programs = write_download(&folder.path().join("hand-ins.zip"), students)?;

    say(format!("{students} students, {TOPICS_EACH} topics"));
    let compiling = time_to_compile(&programs, folder.path())?;
    say(format!("{:<16} {compiling:15.1} CPU s", "only compiling"));
    let report = |name: &str, settings: &str| {
        fs::write(
            folder.path().join("course.toml"),
            format!("{settings}{RUBRIC}"),
        )?;
        let before = cpu_now()?;
        let (time, peak_kib) = grade(folder.path())?;
        let (time, cpu) = (time.as_secs_f64(), cpu_now()? - before);
        let (ratio, megabytes) = (cpu / compiling, peak_kib * 1024 / 1_000_000);
        say(format!(
            "{name:<16} {time:6.1} s {cpu:6.1} CPU s {ratio:5.2}x {megabytes:4} MB"
        ));
        Ok::<_, Box<dyn Error>>(())
    };
    report("marks alone", MARKS_ALONE)?;
    fs::remove_dir_all(folder.path().join("grades"))?;
    report("everything", "format = 1\n")?;
    let mark = "student,item,score\n2024001,report,90\n";
    fs::write(folder.path().join("grades/adjustments.csv"), mark)?;
    report("one manual mark", "format = 1\n")?;

    let gradebook: Value =
        serde_json::from_slice(&fs::read(folder.path().join("grades/grades.json"))?)?;
    let students = gradebook["students"].as_array().into_iter().flatten();
    let marks = students.flat_map(|student| student["topics"].as_array().into_iter().flatten());
    let verdicts = marks
        .filter_map(|mark| mark["verdict"].as_str())
        .sorted()
        .dedup_with_count();
    say(verdicts
        .map(|(count, verdict)| format!("{verdict} {count}"))
        .join(", "));
    Ok(())
}

fn cpu_now() -> Result<f64, &'static str> {
    cpu_seconds().ok_or("this benchmark needs Linux")
}

/// The CPU time that gcc needs for the `programs`, estimated from an even sample of them.
fn time_to_compile(programs: &[String], folder: &Path) -> Result<f64, Box<dyn Error>> {
    // The step shares no factor with the number of topics, so the sample has every topic.
    let sample = programs.iter().step_by(TOPICS_EACH - 1).collect_vec();
    let before = cpu_now()?;
    for program in &sample {
        fs::write(folder.join("main.c"), program)?;
        let mut gcc = Command::new("gcc");
        gcc.args(["-w", "main.c"]).current_dir(folder).status()?;
    }
    Ok((cpu_now()? - before) * programs.len() as f64 / sample.len() as f64)
}

/// A zip that holds a zip for each student, with a program for each topic and a report. Returns
/// the programs.
fn write_download(path: &Path, students: usize) -> Result<Vec<String>, Box<dyn Error>> {
    let mut random = Random::new(1);
    let programs = students * TOPICS_EACH;
    let quality = |index: usize| match 100 * index / programs {
        0..2 => Quality::Endless,
        2..20 => Quality::Wrong,
        _ => Quality::Right,
    };
    let mut qualities = (0..programs).map(quality).collect_vec();
    random.shuffle(&mut qualities);
    let report = (0..REPORT_BYTES)
        .map(|_| random.number(0..=255) as u8)
        .collect_vec();

    let (options, mut written) = (SimpleFileOptions::default(), Vec::new());
    let mut download = ZipWriter::new(File::create(path)?);
    for (id, qualities) in (2_024_001..).zip(qualities.chunks(TOPICS_EACH)) {
        let mut upload = ZipWriter::new(Cursor::new(Vec::new()));
        for (topic, &quality) in TOPICS.iter().zip(qualities) {
            upload.start_file(format!("{}/main.c", topic.name), options)?;
            let program = program(topic.name, quality, &mut random)?;
            // The last line makes each program distinct, so that no result serves twice.
            writeln!(upload, "{program}\nint student = {id};")?;
            written.push(program);
        }
        upload.start_file("report.docx", options)?;
        upload.write_all(&report)?;
        download.start_file(format!("{id}.zip"), options)?;
        download.write_all(&upload.finish()?.into_inner())?;
    }
    download.finish()?;
    Ok(written)
}

fn program(topic: &str, quality: Quality, random: &mut Random) -> Result<String, Box<dyn Error>> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates");
    let right = fs::read_to_string(crates.join(topic).join("course/solution.c"))?;
    let edits = mistakes::edits(topic);
    Ok(match quality {
        Quality::Right => right,
        Quality::Wrong => {
            let changes = random.pick(&edits.values().collect_vec()).changes();
            changes
                .iter()
                .fold(right, |text, (old, new)| text.replace(old, new))
        }
        Quality::Endless => format!(
            "#include <time.h>\n{}",
            right.replace("int main(void) {", ENDLESS_LOOP)
        ),
    })
}

/// The time on the clock, and the peak memory in KiB.
fn grade(folder: &Path) -> Result<(Duration, u64), Box<dyn Error>> {
    let started = Instant::now();
    let mut grader = Command::new(env!("CARGO_BIN_EXE_cardlab"))
        .args(["grade", "hand-ins.zip", "--jobs", "2"])
        .args((!lab_judge::can_confine()).then_some("--unconfined"))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut peak = None;
    while grader.try_wait()?.is_none() {
        peak = peak.max(peak_memory(grader.id()));
        thread::sleep(Duration::from_millis(10));
    }
    if !grader.wait()?.success() {
        return Err("`cardlab grade` failed".into());
    }
    Ok((started.elapsed(), peak.unwrap_or(0)))
}
