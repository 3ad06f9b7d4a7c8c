//! An autograder for Gradescope. It includes `cardlab` itself, so it marks exactly as `grade` does.

use itertools::Itertools;
use lab_course::{Failure, Topics};
use lab_judge::Exam;
use lab_kit::text;
use regex::bytes::Regex;

use crate::file::shell_word;
use crate::{Export, File};

const SETUP: &str = include_str!("../templates/gradescope/setup.sh");
const RUN: &str = include_str!("../templates/gradescope/run_autograder");

/// Gradescope's usual image is Ubuntu 22.04, which has glibc 2.35.
const NEWEST_GLIBC: u32 = 35;

/// `autograder.zip`, with this `cardlab` in it.
pub fn files(export: &Export, cardlab: Vec<u8>) -> Result<Vec<File>, Failure> {
    let mut course = export.course.clone();
    // List the topics. Otherwise a hand-in with one easy topic would count as complete.
    let names = export.exams.iter().map(Exam::topic);
    course.topics = names.map(|it| (it.to_owned(), course.weight(it))).collect();
    course.best = course.best.filter(|&best| best < course.topics.len());

    let settings = format!(
        "language={}\nfirst_topic={}\nrust_version={}\n",
        export.lang.code(),
        shell_word(&course.topics[0].0),
        env!("CARGO_PKG_RUST_VERSION"),
    );
    let mut files = vec![
        File::executable("setup.sh", SETUP),
        File::executable("run_autograder", RUN),
        File::executable("cardlab", cardlab),
        File::new("course.toml", course.for_autograder()),
        File::new("settings.sh", settings),
    ];
    for exercise in export.exams.iter().map(Exam::exercise) {
        let folders = exercise.folder().into_iter().chain(exercise.extra_cases());
        for (path, bytes) in folders.flat_map(|it| it.contents()) {
            let path = format!("{}/{}/{path}", Topics::FOLDER, exercise.name());
            files.push(File::new(path, bytes.clone()));
        }
    }
    Ok(vec![File::zip("autograder.zip", &files)?])
}

/// Refuses a binary that would not work on Gradescope, before the instructor uploads it.
pub fn check_binary(bytes: &[u8], export: &Export) -> Result<(), Failure> {
    // In an ELF header: 64 bits, little-endian, and at byte 18 the machine.
    if !bytes.starts_with(b"\x7FELF\x02\x01") || bytes.get(18..20) != Some(&[0x3E, 0]) {
        return Err(text!(
            "this is not a program for Linux on x86-64",
            "这不是 x86-64 Linux 上的程序"
        )
        .into());
    }
    // These strings show which files the binary embeds, whether it reads problem folders, and
    // which glibc versions it needs.
    let telling = r"(?-u)crates/[a-z0-9-]+/course/solution\.c|run_autograder|checker_protocol|GLIBC_2\.[0-9]+";
    let telling = Regex::new(telling).expect("the pattern is valid");
    let found = telling
        .find_iter(bytes)
        .map(|it| lab_kit::decode(it.as_bytes()));
    let found = found.collect_vec();

    let mut needed = vec!["run_autograder".to_owned()];
    for exercise in export.exams.iter().map(Exam::exercise) {
        if exercise.folder().is_none() {
            needed.push(format!("crates/{}/course/solution.c", exercise.name()));
        }
        if exercise.folder().or(exercise.extra_cases()).is_some() {
            needed.push("checker_protocol".to_owned());
        }
    }
    if !needed.iter().all(|string| found.contains(string)) {
        return Err(Failure::from(text!(
            "this is not a cardlab that has these topics and can grade them; the students' edition cannot",
            "这不是含有这些题目且能批改作业的 cardlab（学生版不能批改）",
        )));
    }
    let minor = |string: &String| string.strip_prefix("GLIBC_2.")?.parse::<u32>().ok();
    match found.iter().filter_map(minor).max() {
        Some(needed) if needed > NEWEST_GLIBC => Err(Failure::from(text!(
            "this needs glibc 2.{needed}, and Gradescope's Ubuntu 22.04 has 2.{NEWEST_GLIBC}",
            "它需要 glibc 2.{needed}，而 Gradescope 的 Ubuntu 22.04 只有 2.{NEWEST_GLIBC}",
        ))),
        _ => Ok(()),
    }
}
