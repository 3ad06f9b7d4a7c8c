//! `list`: shows the exercises in the suggested order, with the student's progress.

use std::path::Path;
use std::process::ExitCode;

use clap::Command;
use itertools::Itertools;
use lab_core::Installation;
use lab_core::student::{Check, StudentFolder};
use lab_course::Failure;
use lab_kit::{Lang, cli, layout, text};

use crate::{plain, print, standing};

pub(crate) const NAME: &str = "list";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "List the exercises in the suggested order, with what each teaches and your progress",
        "按建议的顺序列出各题及其知识点，并显示你的进度",
    );
    cli::command(NAME, about, lang)
}

pub(crate) fn list(cardlab: &Installation, lang: Lang) -> Result<ExitCode, Failure> {
    let folder = StudentFolder::around(Path::new("."), cardlab, lang)?;
    let all = match &folder {
        Some(folder) => print::mention_unnamed(folder.work(cardlab)?, lang),
        None => Vec::new(),
    };
    // Grade now, since a stored result could be out of date.
    let check = Check::new(cardlab, folder.as_ref(), true).for_marks_only();
    let results = check.grade_all(&all, &print::progress(lang))?;

    let set = folder.iter().flat_map(|folder| &folder.lab.course.topics);
    let set = set.map(|(name, _)| name.as_str()).collect_vec();
    let is_started = |name: &str| all.iter().any(|work| work.name() == name);
    let exercises = cardlab
        .exercises()
        .into_iter()
        .filter(|it| set.is_empty() || set.contains(&it.name()) || is_started(it.name()))
        .sorted_by_key(|it| it.lesson());
    let rows = exercises.zip(1..).map(|(exercise, number)| {
        let own = all
            .iter()
            .zip(&results)
            .find(|(work, _)| work.name() == exercise.name());
        let [score, state] = own.map_or_else(Default::default, |(work, graded)| {
            standing::of(&exercise, work.source.as_ref(), graded, lang)
        });
        let (title, teaches) = (exercise.title(lang), exercise.teaches(lang));
        let about = match exercise.folder().and_then(|folder| folder.unreadable()) {
            Some(why) => why.message(lang).lines().take(1).collect(),
            None if teaches.is_empty() => title.to_owned(),
            None => text!("{title}: {teaches}", "{title}：{teaches}").render(lang),
        };
        [
            format!("{number:2}. {}", plain(exercise.name())),
            plain(&about),
            score,
            state,
        ]
    });
    let (table, program) = (layout::table(&rows.collect_vec()), cardlab.command);
    let closing = match folder.map(|folder| folder.lab.course.best) {
        None => text!(
            "\nTo begin: {program} start my-lab --language c\n",
            "\n开始做题：{program} start my-lab --language c\n"
        )
        .render(lang),
        Some(Some(best)) => text!(
            "\nIn this course, your best {best} exercises count.\n",
            "\n本课程只计成绩最好的 {best} 道题。\n"
        )
        .render(lang),
        Some(None) => String::new(),
    };
    Ok(cli::print_in_colour(
        lang,
        format_args!("{table}\n{closing}"),
    ))
}
