//! `fill`: write the marks into a copy of a school's or a platform's form.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_core::Installation;
use lab_core::class::{self, FillRequest};
use lab_course::Failure;
use lab_kit::{Lang, cli};

use crate::options;
use crate::print::{self, plain};

pub(crate) const NAME: &str = "fill";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Write the marks into a copy of the school's or the platform's form",
        "把成绩填入学校或教学平台的表格，另存为新文件",
    );
    let form = Arg::new("form")
        .value_name("FORM")
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "The registrar's workbook, Moodle's grading worksheet, Canvas's gradebook or a marking sheet in Word (default: a plain marking sheet)",
            "教务处的成绩表、Moodle 的评分表、Canvas 的成绩册或 Word 评分表（默认用内置的评分表）",
        ))
        .value_parser(value_parser!(PathBuf));
    cli::command(NAME, about, lang).args([
        form,
        (options::path_option("out", "PATH", lang).required(true)).help(lang.pick(
            "The filled copy; for marking sheets, a folder",
            "填好的文件；Word 评分表则为文件夹",
        )),
        options::grades_option(lang),
        options::path_option("course", "FILE", lang).help(lang.pick(
            "The settings for forms (default: those that the class was graded with)",
            "填表所用的课程设置（默认为批改时所用的）",
        )),
        cli::switch("replace", lang).help(lang.pick(
            "Replace the marks that the form already has",
            "覆盖表格中已有的成绩",
        )),
    ])
}

pub(crate) fn fill(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).cloned();
    let request = FillRequest {
        form: path("form"),
        grades: options::grades(options),
        course_file: path("course"),
        out: path("out").expect("clap requires it"),
        may_replace: options.get_flag("replace"),
        lang,
    };
    let outcome = class::fill(cardlab, &request)?;
    for line in &outcome.summary {
        cli::say(plain(line.message(lang)));
    }
    for warning in &outcome.warnings {
        print::warn(warning, lang);
    }
    // Standard output gets only the paths, so that a script can read them.
    let paths = outcome.written.iter().map(|it| it.display()).join("\n");
    Ok(cli::print(lang, paths + "\n"))
}
