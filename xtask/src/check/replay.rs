//! `check --input`: runs a program on one input. Also builds that command line for the student.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use itertools::Itertools;
use lab_core::student::{Check, Replay, TopicWork};
use lab_course::{Failure, disk, quoted};
use lab_judge::{Graded, Verdict, can_confine};
use lab_kit::{Lang, cli, text};

use super::{NAME, steps, terminal};
use crate::{places, print};

pub(super) const OPTION: &str = "input";

/// A longer input is put in a file.
const LONGEST_INLINE_BYTES: usize = 400;

pub(super) fn run(
    check: &Check,
    all: &[TopicWork],
    input: Option<&str>,
    shows_steps: bool,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let [
        work @ TopicWork {
            source: Some(source),
            ..
        },
    ] = all
    else {
        let option = if shows_steps { steps::OPTION } else { OPTION };
        return Err(Failure::from(text!(
            "--{option} is for one exercise; name it with --topic",
            "--{option} 只能用于一道题，请用 --topic 指定",
        )));
    };
    let (verdict, remarks) = match check.replay(work, source, input, &print::progress(lang))? {
        Replay::InvalidInput(why) => {
            cli::say(why.get(lang));
            return Ok(ExitCode::from(cli::BAD_USAGE));
        }
        Replay::Unbuilt(graded) => (graded.verdict(), graded.remarks(lang)),
        Replay::Unanswered(question, built, _) if shows_steps => {
            let steps = check.steps(work, &built, &question, lang)?;
            return Ok(steps::show(&steps, lang));
        }
        Replay::Unanswered(.., why) => return Err(why),
        Replay::Ran(attempt, built) => {
            if shows_steps {
                steps::show(&check.steps(work, &built, &attempt.question, lang)?, lang);
            }
            let learned = built.protocol.iter().filter_map(|it| it.remark(lang));
            let remarks = check.explain(work, &built, &attempt, lang)?;
            (attempt.verdict, learned.chain(remarks).collect())
        }
    };
    let status = cli::print_in_colour(lang, terminal::one_run(verdict, &remarks, lang));
    Ok(if verdict == Verdict::Accepted {
        status
    } else {
        ExitCode::FAILURE
    })
}

/// The command that runs the program of `graded` on `input`. `None` if a long input could not
/// be saved.
pub(super) fn command(
    check: &Check,
    work: &TopicWork,
    graded: &Graded,
    input: &str,
) -> Option<String> {
    let program = places::program();
    let mut path = graded.source.clone()?;
    if path.to_string_lossy().starts_with('-') {
        path = Path::new(".").join(path);
    }
    let line = input.trim_end().lines().join(" / ");
    // These would be taken for a line break, a file's name or an option.
    let is_ambiguous = input.contains('/')
        || line.starts_with('-')
        || line
            .split('.')
            .skip(1)
            .any(|it| it.starts_with(char::is_alphabetic));
    let input = match input.len() {
        ..=LONGEST_INLINE_BYTES if !is_ambiguous => line,
        _ => save(&graded.topic, input)
            .ok()?
            .to_string_lossy()
            .into_owned(),
    };
    // A problem outside the course is found only by its path.
    let own_folder = work.exercise().folder().filter(|it| !it.is_handout());
    let own_folder = own_folder.map(|it| it.shown(""));
    let own_folder = own_folder.filter(|it| Path::new(it).is_dir());
    let (path, topic, input) = (
        quoted(&path.to_string_lossy()),
        quoted(&own_folder.unwrap_or(graded.topic.clone())),
        quoted(&input),
    );
    let mut command = format!("{program} {NAME} {path} --topic {topic} --{OPTION} {input}");
    if can_confine() && !check.is_confined() {
        command += " --unconfined";
    }
    Some(command)
}

fn save(topic: &str, input: &str) -> io::Result<PathBuf> {
    let folder = places::cache().join("inputs");
    let path = folder.join(format!(
        "{topic}-{:08x}.in",
        crc32fast::hash(input.as_bytes())
    ));
    fs::create_dir_all(&folder)?;
    disk::draft(&path, input.as_bytes())?.persist(&path)?;
    Ok(path)
}
