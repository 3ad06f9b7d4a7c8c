//! `report`: run the exercises and write the lab report.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgAction, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_kit::cli::{self, Failure};
use lab_kit::{Lang, text};
use lab_report::{Format, Saved, Tested};

use crate::options::{self, chosen};
use crate::{Entry, places, run};

pub(crate) const NAME: &str = "report";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Run the exercises and write a lab report from their output",
        "运行各题的程序，用实际输出生成课程设计报告",
    );
    let listed = options::list_of(topics, lang);
    let closing = text!(
        "{listed}\n\nThe exit status is 1 if any test fails. The report is still written.",
        "{listed}\n\n只要有测试未通过，退出码就是 1，但报告照常生成。",
    );
    let topic = options::topic_argument(topics, lang).help(lang.pick(
        "The exercises to cover (default: all)",
        "要写入报告的题目（默认为全部）",
    ));
    let format = cli::option("format", "html,md", lang)
        .help(lang.pick(
            "The files to write (default: both)",
            "报告的格式（默认两种都生成）",
        ))
        .action(ArgAction::Append)
        .value_delimiter(',')
        .value_parser(Format::ALL.map(Format::extension))
        .hide_possible_values(true);
    let out = cli::option("out", "DIR", lang)
        .help(lang.pick(
            "The folder to write to (default: target/report, or ./report when installed)",
            "输出文件夹（默认为 target/report，安装后为 ./report）",
        ))
        .value_parser(value_parser!(PathBuf));
    cli::command(NAME, about, lang)
        .args([topic, format, out])
        .after_help(closing.render(lang))
}

pub(crate) fn report(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let topics = chosen(options, "topic", topics, |topic| topic.name);
    let formats = chosen(options, "format", &Format::ALL, |format| format.extension());
    let folder = options
        .get_one("out")
        .cloned()
        .unwrap_or_else(default_folder);

    let all: Vec<Tested> = topics.iter().map(|topic| test(topic, lang)).try_collect()?;
    let document = lab_report::compose(&all, lang, &today(lang))?;
    let saved = lab_report::save(&document, &formats, &folder)?;

    let status = announce(&saved, lang);
    let has_failures = all.iter().any(|tested| tested.failures().next().is_some());
    Ok(if has_failures {
        ExitCode::FAILURE
    } else {
        status
    })
}

fn default_folder() -> PathBuf {
    match places::checkout() {
        Some(root) => root.join("target").join("report"),
        None => PathBuf::from("report"),
    }
}

fn test(topic: &Entry, lang: Lang) -> Result<Tested, Failure> {
    let exercise = topic.exercise()?;
    let results = lab_judge::judge(&run::program(topic)?, exercise.cases(lang)?)?;
    let tested = Tested { exercise, results };

    let (name, passed, total) = (topic.name, tested.passed(), tested.results.len());
    cli::say(
        text!(
            "{name:<14} {passed}/{total} passed",
            "{name:<14} 通过 {passed}/{total}"
        )
        .get(lang),
    );
    for result in tested.failures() {
        let (id, verdict) = (result.case.check.id(), result.verdict().label(lang));
        cli::say(text!("  {id}: {verdict}", "  {id}：{verdict}").get(lang));
    }
    Ok(tested)
}

fn today(lang: Lang) -> String {
    let pattern = lang.pick("%-d %B %Y", "%Y 年 %-m 月 %-d 日");
    jiff::ZonedDateTime::now().strftime(pattern).to_string()
}

/// Prints the paths alone on standard output, where a script can pick them up.
fn announce(saved: &[Saved], lang: Lang) -> ExitCode {
    for Saved { path, backup } in saved {
        if let Some(backup) = backup {
            let (path, backup) = (path.display(), backup.display());
            let note = text!(
                "{path} held your own changes, which are kept in {backup}",
                "{path} 中有你自己改动的内容，原文件已备份为 {backup}",
            );
            cli::say(note.get(lang));
        }
    }
    cli::say(lang.pick("The report is in:", "报告已生成："));
    let paths = saved.iter().map(|file| file.path.display()).join("\n");
    cli::print(lang, paths + "\n")
}
