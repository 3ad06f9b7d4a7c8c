//! `check --input`: one run on one input, and the command that asks for it.

use std::borrow::Cow;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use itertools::Itertools;
use lab_course::{Failure, disk, quoted};
use lab_judge::{Attempt, Graded, Verdict, can_confine};
use lab_kit::{InputError, cli, text};
use regex::{Captures, Regex};

use super::{NAME, Session, terminal};
use crate::places;
use crate::work::Work;

pub(super) const OPTION: &str = "input";

/// A longer input is put in a file.
const LONGEST_INLINE_BYTES: usize = 400;

const LARGEST_INPUT_MIB: u64 = 8;

pub(super) fn run(session: &Session, all_work: &[Work], input: &str) -> Result<ExitCode, Failure> {
    let [
        work @ Work {
            source: Some(source),
            ..
        },
    ] = all_work
    else {
        return Err(text!(
            "--input is for one exercise; name it with --topic",
            "--input 只能用于一道题，请用 --topic 指定",
        )
        .into());
    };
    let lang = session.lang;
    let input = match clean(work, input)? {
        Ok(clean) => clean,
        Err(error) => {
            cli::say(error.render(lang));
            return Ok(ExitCode::from(cli::BAD_USAGE));
        }
    };
    let exam = session.exam(work)?;
    let question = exam.question(OPTION, input)?;
    session.announce([work]);

    let (verdict, remarks) = match exam.build(&session.builder, source) {
        Ok(built) => {
            let attempt = Attempt::make(&built, question, 0)?;
            (attempt.verdict, attempt.remarks(lang))
        }
        Err(unbuilt) => {
            let graded = Graded {
                topic: work.topic.name.to_owned(),
                source: None,
                outcome: unbuilt.into(),
            };
            (graded.verdict(), graded.remarks(lang))
        }
    };
    let status = cli::print_in_colour(lang, terminal::one_run(verdict, &remarks, lang));
    Ok(if verdict == Verdict::Accepted {
        status
    } else {
        ExitCode::FAILURE
    })
}

/// The clean form of what is in the file that `input` names, or else of `input` itself.
fn clean(work: &Work, input: &str) -> Result<Result<String, InputError>, Failure> {
    let (clean, path) = (work.topic.examiner.clean, Path::new(input));
    if path.is_file() {
        return Ok(clean(&disk::read_at_most(path, LARGEST_INPUT_MIB)?));
    }
    // No input ends like a file's name, so this was meant for a file.
    if path
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic))
    {
        return Err(text!("{input} does not exist", "{input} 不存在").into());
    }
    // `1000/3/7` may be three lines or a date, and only the exercise can tell which.
    let as_lines = clean(input.replace('/', "\n").as_bytes());
    Ok(as_lines.or_else(|_| clean(with_dates_kept(input).as_bytes())))
}

/// `input` with a line break for each `/` that is not inside a date.
fn with_dates_kept(input: &str) -> Cow<'_, str> {
    let date_or_slash = Regex::new(r"\b\d{4}/\d{1,2}/\d{1,2}\b|/").expect("the pattern is valid");
    date_or_slash.replace_all(input, |found: &Captures| match &found[0] {
        "/" => "\n".to_owned(),
        date => date.to_owned(),
    })
}

/// The command that runs the program of `graded` on `input`. `None` if a long input could not
/// be saved.
pub(super) fn command(session: &Session, graded: &Graded, input: &str) -> Option<String> {
    let program = places::program();
    let mut path = graded.source.clone()?;
    if path.to_string_lossy().starts_with('-') {
        path = Path::new(".").join(path);
    }
    let input = match input.len() {
        ..=LONGEST_INLINE_BYTES => input.lines().join(" / "),
        _ => save(&graded.topic, input)
            .ok()?
            .to_string_lossy()
            .into_owned(),
    };
    let (path, topic, input) = (
        quoted(&path.to_string_lossy()),
        &graded.topic,
        quoted(&input),
    );
    let mut command = format!("{program} {NAME} {path} --topic {topic} --{OPTION} {input}");
    if can_confine() && !session.is_confined() {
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
