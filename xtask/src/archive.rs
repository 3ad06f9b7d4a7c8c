//! `archive`: write what the school keeps of a course.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_core::Installation;
use lab_core::class::{self, ArchiveRequest};
use lab_course::Failure;
use lab_kit::{Lang, cli, text};

use crate::options;
use crate::print::{self, plain};

pub(crate) const NAME: &str = "archive";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Write what the school keeps: each student's work and marking sheet, and the gradebook",
        "生成存档材料：每名学生的源程序、报告、评分表和反馈，以及成绩表",
    );
    cli::command(NAME, about, lang).args([
        options::grades_option(lang),
        options::path_option("form", "FILE", lang).help(lang.pick(
            "Your school's marking sheet in Word (default: a plain one of ours)",
            "学校的 Word 评分表（默认用内置的简表）",
        )),
        options::path_option("out", "PATH", lang)
            .required(true)
            .help(lang.pick(
                "A new folder, or a new file that ends with .zip",
                "存档的位置：一个新文件夹，或以 .zip 结尾的新文件",
            )),
    ])
}

pub(crate) fn archive(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).cloned();
    let request = ArchiveRequest {
        grades: options::grades(options),
        form: path("form"),
        out: path("out").expect("clap requires it"),
        lang,
    };
    let archived = class::archive(cardlab, &request)?;
    for line in &archived.summary {
        cli::say(plain(line.message(lang)));
    }
    archived
        .warnings
        .iter()
        .for_each(|it| print::warn(it, lang));
    let count = archived.students;
    let done = text!(
        "Students: {count}. The archive is in:",
        "共 {count} 名学生。存档已生成："
    );
    cli::say(done.get(lang));
    Ok(cli::print(lang, format!("{}\n", request.out.display())))
}
