//! `grade`: mark a whole class.

pub(crate) mod autograde;
mod request;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::thread;

use clap::ArgMatches;
use itertools::Itertools;
use lab_class::ResultsFolder;
use lab_core::class::{self, ClassRequest, ClassResults};
use lab_core::{Installation, Progress};
use lab_course::Failure;
use lab_kit::{Lang, cli, layout, text};

use crate::print::{self, plain_path};

pub(crate) use request::command;

pub(crate) const NAME: &str = "grade";

pub(crate) fn grade(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let request = request::request(cardlab, named, options, lang)?;
    let processors = || thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = options.get_one("jobs").copied().unwrap_or_else(processors);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs);
    threads.build_global().map_err(|error| {
        Failure::from(text!(
            "cannot start the jobs: {error}",
            "无法启动批改任务：{error}"
        ))
    })?;

    let template = lang.pick(
        "Grading {wide_bar} {pos}/{len} students, {elapsed_precise}",
        "正在批改 {wide_bar} {pos}/{len} 人，已用时 {elapsed_precise}",
    );
    let bar = OnceLock::new();
    let results = class::grade(cardlab, &request, &|progress| match progress {
        Progress::ClassStarted(students) => {
            introduce(&request, lang);
            bar.get_or_init(|| cli::progress_bar(students as u64, template));
        }
        Progress::Doubt(doubt) => print::warn(doubt, lang),
        Progress::StudentGraded => bar.get().into_iter().for_each(|bar| bar.inc(1)),
        _ => {}
    });
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    sum_up(&results?, lang);
    // Standard output gets only the paths, so that a script can read them.
    let paths = ResultsFolder::MAIN_FILES.map(|name| request.out.join(name));
    Ok(cli::print(
        lang,
        paths.iter().map(|path| path.display()).join("\n") + "\n",
    ))
}

/// Prints which files the marks will be based on.
fn introduce(request: &ClassRequest, lang: Lang) {
    let adjustments = request.adjustments();
    let files = [
        (
            lang.pick("settings", "课程设置"),
            request.course_file.as_ref(),
        ),
        (
            lang.pick("roster", "学生名单"),
            request.course.roster.as_ref(),
        ),
        (lang.pick("manual marks", "人工评分"), Some(&adjustments)),
    ];
    let row = |(label, path): (&str, Option<&PathBuf>)| {
        let path = path.map(|path| plain_path(path));
        [
            label.to_owned(),
            path.unwrap_or(lang.pick("none", "无").to_owned()),
        ]
    };
    let deal = request.course.deal.as_ref();
    let deal = deal.map(|path| (lang.pick("dealt topics", "题目分配"), Some(path)));
    let rows = files.into_iter().chain(deal).map(row);
    cli::say(layout::table(&rows.collect_vec()));
    if !request.is_confined {
        cli::say(lang.pick(
            "The students' programs run unconfined, with all your rights.",
            "注意：学生的程序未被隔离，拥有你的全部权限。",
        ));
    }
}

fn sum_up(results: &ClassResults, lang: Lang) {
    let ClassResults {
        gradebook,
        graded_anew,
        backups,
    } = results;
    let (students, totals) = gradebook.progress();
    cli::say(
        text!(
            "\nStudents: {students}. With a total: {totals}. Programs graded in this run: \
             {graded_anew}.",
            "\n共 {students} 名学生，{totals} 人已有总评。本次新评测了 {graded_anew} 个程序。",
        )
        .get(lang),
    );
    let mut concerns = gradebook.concerns(lang);
    concerns.retain(|concern| concern.count() > 0);
    if !concerns.is_empty() {
        cli::say(lang.pick(
            "For your attention, in index.html:",
            "以下事项请在 index.html 中查看：",
        ));
        let rows = concerns
            .iter()
            .map(|it| [it.heading.to_owned(), it.count().to_string()]);
        cli::say(layout::table(&rows.collect_vec()));
    }
    for backup in backups {
        let backup = plain_path(backup);
        cli::say(
            text!(
                "A file that had been changed by hand is kept as {backup}. Enter marks in \
                 adjustments.csv.",
                "有文件曾被手工修改，已保留为 {backup}。改分请填在 adjustments.csv 中。",
            )
            .get(lang),
        );
    }
    cli::say(lang.pick("\nThe results are in:", "\n成绩已生成："));
}
