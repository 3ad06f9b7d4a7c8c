//! `grade`: mark a whole class.

pub(crate) mod autograde;
mod request;

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use clap::ArgMatches;
use itertools::Itertools;
use lab_class::{Adjustments, Class, Gradebook, Grader, ResultsFolder, Roster};
use lab_course::Failure;
use lab_course::disk::cannot_read;
use lab_judge::{BuildSettings, Builder};
use lab_kit::{Lang, cli, layout, text};

use crate::{Entry, FILES, places, plain, topics};
use request::Request;

pub(crate) use request::command;

pub(crate) const NAME: &str = "grade";

pub(crate) fn grade(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    // Every file of the instructor's is read first, so that a slip in one costs no waiting.
    let exercises = topics::exercises(topics)?;
    let request = Request::new(options, &exercises, lang)?;
    let course = &request.course;
    let roster = course
        .roster
        .as_ref()
        .map(|path| Roster::load(path, &exercises))
        .transpose()?;
    let class = Class::gather(
        &request.downloads,
        &request.own_files(),
        roster.as_ref(),
        course,
        &exercises,
    )?;
    let mut adjustments = Adjustments::load(&request.adjustments, &class, course, &exercises)?;
    for stray in request.stray_adjustments() {
        adjustments.warn_of(&stray);
    }
    let folder = ResultsFolder::open(&request.out)?;
    adjustments.start_file(&class, course, lang)?;
    introduce(&request, lang);

    let threads = rayon::ThreadPoolBuilder::new().num_threads(request.jobs);
    threads.build_global().map_err(|error| {
        Failure::from(text!(
            "cannot start the jobs: {error}",
            "无法启动批改任务：{error}"
        ))
    })?;
    let exams = topics::exams(topics, &exercises, course)?;
    let grader = Grader {
        course,
        exercises: &exercises,
        exams: &exams,
        builder: &builder(topics, &request),
        build_id: build_id()?,
        lang,
    };
    let template = lang.pick(
        "Grading {wide_bar} {pos}/{len} students, {elapsed_precise}",
        "正在批改 {wide_bar} {pos}/{len} 人，已用时 {elapsed_precise}",
    );
    let bar = cli::progress_bar(class.size() as u64, template);
    let graded = grader.grade(&class, &adjustments, &folder, &|| bar.inc(1));
    bar.finish_and_clear();
    let (gradebook, graded_anew) = graded?;

    let backups = gradebook.save(folder, course, &exams, lang)?;
    sum_up(&gradebook, graded_anew, &backups, lang);
    // The paths alone go to standard output, where a script can pick them up.
    let paths = ResultsFolder::MAIN_FILES.map(|name| request.out.join(name));
    Ok(cli::print(
        lang,
        paths.iter().map(|path| path.display()).join("\n") + "\n",
    ))
}

fn builder(topics: &[Entry], request: &Request) -> Builder {
    Builder::new(BuildSettings {
        limits: request.course.limits,
        is_confined: request.is_confined,
        hidden: [
            places::with_answers(topics),
            request.own_files(),
            request.downloads.clone(),
        ]
        .concat(),
        ..BuildSettings::new(FILES, places::cache())
    })
}

/// The cases, the reference solutions and the rules of marking are all in our own file.
fn build_id() -> Result<u64, Failure> {
    let bytes = env::current_exe().and_then(fs::read);
    let mut hasher = DefaultHasher::new();
    hasher.write(&bytes.map_err(|error| cannot_read("cardlab".as_ref(), error))?);
    Ok(hasher.finish())
}

/// Says which files the marks will rest on.
fn introduce(request: &Request, lang: Lang) {
    let files = [
        (
            lang.pick("settings", "课程设置"),
            request.course_file.as_ref(),
        ),
        (
            lang.pick("roster", "学生名单"),
            request.course.roster.as_ref(),
        ),
        (
            lang.pick("manual marks", "人工评分"),
            Some(&request.adjustments),
        ),
    ];
    let row = |(label, path): (&str, Option<&PathBuf>)| {
        let path = path.map(|path| plain(&path.to_string_lossy()));
        [
            label.to_owned(),
            path.unwrap_or(lang.pick("none", "无").to_owned()),
        ]
    };
    cli::say(layout::table(&files.map(row)));
    if !request.is_confined {
        cli::say(lang.pick(
            "The students' programs run unconfined, with all your rights.",
            "注意：学生的程序未被隔离，拥有你的全部权限。",
        ));
    }
}

fn sum_up(gradebook: &Gradebook, graded_anew: usize, backups: &[PathBuf], lang: Lang) {
    let (students, totals) = gradebook.progress();
    cli::say(
        text!(
            "\nStudents: {students}. With a total: {totals}. Programs graded anew: {graded_anew}.",
            "\n共 {students} 名学生，{totals} 人已有总评。本次新评测了 {graded_anew} 个程序。",
        )
        .get(lang),
    );
    let concerns = gradebook.concerns(lang);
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
        let backup = plain(&backup.to_string_lossy());
        cli::say(text!(
            "A file that had been changed by hand is kept as {backup}. Marks belong in adjustments.csv.",
            "有文件曾被手工修改，已保留为 {backup}。改分请填在 adjustments.csv 中。",
        ).get(lang));
    }
    cli::say(lang.pick("\nThe results are in:", "\n成绩已生成："));
}
