//! `brief`: write what is handed out at the start of the course, and deal the topics.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_core::Installation;
use lab_core::class::{self, BriefRequest};
use lab_course::Failure;
use lab_kit::{Lang, cli, text};
use lab_report::Format;

use crate::print::{self, plain, plain_path};
use crate::{Entry, options};

pub(crate) const NAME: &str = "brief";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Write the brief: the topics, dates, what to hand in and how it is marked",
        "生成任务书：题目、时间安排、提交内容和评分办法",
    );
    let closing = lang.pick(
        "The deal is kept in deal.csv beside course.toml, and `grade` counts only each student's \
         own topics. Running this again deals only to new students.",
        "分配结果保存在 course.toml 旁边的 deal.csv 中，grade 只计每人分到的题目。再次运行时，只给新增的学生分题。",
    );
    cli::command(NAME, about, lang)
        .args([
            options::course_option(lang),
            options::of_topics(cli::option("topic", "TOPIC", lang), topics).help(lang.pick(
                "The topics (default: the course's, or all)",
                "题目（默认按 course.toml；未设置则为全部）",
            )),
            options::roster_option(lang),
            cli::number_option("deal", 1..=20_usize, lang).help(lang.pick(
                "Deal this many topics to each student or team on the roster, evenly",
                "给名单上的每名学生或每个小组分配几道题（各题人数均衡）",
            )),
            cli::number_option("seed", 0..=u64::MAX, lang).help(lang.pick(
                "The seed to deal by (default: the course's)",
                "分题所用的随机种子（默认按 course.toml）",
            )),
            options::format_option(lang).help(lang.pick(
                "The files to write (default: docx,html); pdf needs typst",
                "任务书的格式（默认为 docx,html）；生成 pdf 须安装 typst",
            )),
            options::path_option("out", "DIR", lang).help(lang.pick(
                "The folder to write to (default: brief)",
                "输出文件夹（默认为 brief）",
            )),
        ])
        .after_help(closing)
}

pub(crate) fn brief(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).cloned();
    let (mut course, course_file) = options::course(options, &cardlab.exercises(), named, lang)?;
    course.roster = path("roster").or(course.roster);
    let request = BriefRequest {
        course,
        course_file,
        deal: options.get_one("deal").copied(),
        formats: match options.contains_id("format") {
            true => options::chosen(options, "format", &Format::ALL, |it| it.extension()),
            false => vec![Format::Docx, Format::Html],
        },
        out: path("out").unwrap_or(PathBuf::from(NAME)),
        lang,
    };
    let results = class::brief(cardlab, &request)?;

    results.warnings.iter().for_each(|it| print::warn(it, lang));
    if request.course.brief.dates.is_empty() {
        cli::say(lang.pick(
            "The brief has no dates. Give them under [dates] in course.toml.",
            "任务书中还没有时间安排，可在 course.toml 的 [dates] 中填写。",
        ));
    }
    match &results.deal_file {
        Some(file) => {
            let is_first = request.course.deal.is_none();
            say_deal(&plain_path(file), &results.newcomers, is_first, lang);
        }
        None if request.course.roster.is_some() => cli::say(lang.pick(
            "No topics were dealt. --deal N gives N to each student who has none on the roster.",
            "本次没有分配题目。加上 --deal N，可给名单中尚未选题的学生每人分 N 道。",
        )),
        None => {}
    }
    let heading = lang.pick("The brief is in:", "任务书已生成：");
    Ok(print::announce(heading, &results.saved, lang))
}

fn say_deal(file: &str, newcomers: &[String], is_first: bool, lang: Lang) {
    let (count, names) = (newcomers.len(), plain(&newcomers.join(", ")));
    cli::say(match count {
        _ if is_first => text!(
            "Students who were dealt topics: {count}. Keep {file}: `grade` reads it.",
            "已给 {count} 名学生分配题目。请保留 {file}，grade 将据此计分。",
        )
        .render(lang),
        0 => text!(
            "Everyone keeps the topics in {file}. To deal again, delete that file.",
            "沿用 {file} 中的分配结果，没有改动。如需重新分配，请先删除该文件。",
        )
        .render(lang),
        _ => text!(
            "Everyone in {file} keeps their topics. These students were added to it: {names}",
            "{file} 中原有的分配不变，另给下列学生分配了题目：{names}",
        )
        .render(lang),
    });
}
