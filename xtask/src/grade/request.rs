//! The command line of `grade`, and what it means together with `course.toml`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_core::Installation;
use lab_core::class::ClassRequest;
use lab_course::Failure;
use lab_kit::{Lang, cli, text};

use crate::{Entry, options};

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Grade a whole class, and write a gradebook and a feedback page for each student",
        "批改全班作业，生成成绩表和每名学生的反馈页",
    );
    let listed = options::list_of(topics, lang);
    let closing = text!(
        "{listed}\n\nEnter manual marks and appeals with `cardlab mark`. Or write them in \
         adjustments.csv in the results folder, and run the same command again.",
        "{listed}\n\n人工评分和改分可用 cardlab mark 录入；也可填入成绩文件夹中的 adjustments.csv，再把本命令原样运行一遍。",
    );
    let submissions = Arg::new("submissions")
        .value_name("SUBMISSIONS")
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "A zip or a folder with an entry for each student; further ones may be listed after \
             it",
            "zip 文件或文件夹，其中每名学生一项；可以列出多个",
        ))
        .required(true)
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf));
    cli::command(super::NAME, about, lang)
        .args([
            submissions,
            options::of_topics(cli::option("topic", "TOPIC", lang), topics).help(lang.pick(
                "The topics (default: the course's, or else those that were handed in)",
                "题目（默认按 course.toml；未设置则为有人提交的各题）",
            )),
            options::roster_option(lang),
            options::path_option("late", "PATH", lang)
                .action(ArgAction::Append)
                .help(lang.pick(
                    "A zip, a folder or one student's file that was handed in late; may be repeated",
                    "迟交的作业：zip 文件、文件夹或某名学生的文件；此项可重复",
                )),
            options::path_option("earlier", "DIR", lang)
                .action(ArgAction::Append)
                .help(lang.pick(
                    "An earlier year's results or hand-ins, to look for copies from; may be repeated",
                    "查重时一并比对的往届成绩文件夹或作业；可多次使用",
                )),
            options::course_option(lang),
            cli::number_option("seed", 0..=u64::MAX, lang).help(lang.pick(
                "Another seed gives other generated cases (default: the course's, or 7)",
                "随机种子（默认按 course.toml；未设置则为 7）",
            )),
            cli::number_option("jobs", 1..=256_usize, lang).help(lang.pick(
                "How many students to grade at once (default: one for each processor)",
                "同时批改的人数（默认等于处理器的核数）",
            )),
            options::path_option("out", "DIR", lang).help(lang.pick(
                "The folder for the results (default: grades)",
                "成绩文件夹（默认为 grades）",
            )),
            cli::switch("unconfined", lang).help(lang.pick(
                "Give the students' programs all your rights; required on systems other than Linux",
                "不隔离学生的程序，让它们拥有你的全部权限；Linux 以外的系统须加此项",
            )),
        ])
        .after_help(closing.render(lang))
}

/// What the command line asks for, together with `course.toml`.
pub(super) fn request(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ClassRequest, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).cloned();
    let (mut course, course_file) = options::course(options, &cardlab.exercises(), named, lang)?;
    course.roster = path("roster").or(course.roster);
    let paths = |id| {
        options
            .get_many::<PathBuf>(id)
            .into_iter()
            .flatten()
            .cloned()
            .unique()
    };
    let late_downloads = paths("late").collect_vec();
    course.earlier = course
        .earlier
        .into_iter()
        .chain(paths("earlier"))
        .unique()
        .collect();
    Ok(ClassRequest {
        // A pattern such as `*.zip` may have matched a late download too.
        downloads: paths("submissions")
            .filter(|it| !late_downloads.contains(it))
            .collect(),
        late_downloads,
        course,
        course_file,
        out: path("out").unwrap_or(PathBuf::from("grades")),
        is_confined: confinement(lab_judge::can_confine(), options.get_flag("unconfined"))?,
        lang,
    })
}

/// Whether hand-ins will be confined. They run unconfined only if the user asks for that.
fn confinement(is_available: bool, is_waived: bool) -> Result<bool, Failure> {
    if is_available || is_waived {
        return Ok(!is_waived);
    }
    Err(Failure::from(text!(
        "this system cannot confine programs, so each student's code would run with all your \
         rights: it could read, change or delete your files, and use the network.\nGrade on Linux \
         5.13 or later, in WSL 2 or a virtual machine if necessary. To accept the risk, add \
         --unconfined.",
        "本系统无法隔离运行程序，学生的代码将拥有你的全部权限：可以读取、修改、删除你的文件，也可以联网。\n建议在 Linux 5.13 及以上版本（包括 WSL 2 或虚拟机）中批改。如果愿意承担风险，请加上 --unconfined。",
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_unconfined_must_be_asked_for() {
        assert_eq!(confinement(true, false).ok(), Some(true));
        assert_eq!(confinement(true, true).ok(), Some(false));
        assert_eq!(confinement(false, true).ok(), Some(false));
        let refusal = confinement(false, false).unwrap_err();
        assert!(refusal.message(Lang::En).contains("add --unconfined"));
    }
}
