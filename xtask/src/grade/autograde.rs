//! The hidden `autograde` command, which runs on Gradescope. It is `grade` for one student.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use lab_core::{Installation, class};
use lab_course::{CourseSettings, Failure};
use lab_judge::Remark;
use lab_kit::{Lang, cli};

use crate::{check, options, plain};

pub(crate) const NAME: &str = "autograde";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Grade one folder, and print the results.json that Gradescope reads",
        "评测一个文件夹，输出 Gradescope 所需的 results.json",
    );
    let folder = Arg::new("folder")
        .required(true)
        .value_parser(value_parser!(PathBuf));
    cli::command(NAME, about, lang).args([folder, options::course_option(lang).required(true)])
}

pub(crate) fn autograde(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).expect("clap requires it");
    let course = &CourseSettings::load(path("course"), &cardlab.exercises(), lang)?;
    // Only the instructor sees standard error.
    if !lab_judge::can_confine() {
        cli::say(lang.pick(
            "This system cannot confine programs, so the student's program could have read the \
             answers.",
            "本系统无法隔离运行程序，该程序有可能读到答案。",
        ));
    }
    let gradebook = class::grade_one(cardlab, path("folder"), (course, path("course")), lang)?;
    for note in gradebook.notes_for_instructor(lang) {
        cli::say(plain(&note));
    }
    let results = gradebook.for_gradescope(course, without_colour, lang);
    Ok(cli::print(lang, format_args!("{results:#}\n")))
}

fn without_colour(remark: &Remark) -> String {
    anstream::adapter::strip_str(&check::remark(remark)).to_string()
}
