//! `pack`: write the zip that a student hands in.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_core::Installation;
use lab_core::student::{Check, StudentFolder};
use lab_course::Failure;
use lab_kit::{Lang, cli, text};

use crate::print::{self, plain_path};
use crate::{plain, standing};

pub(crate) const NAME: &str = "pack";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Write the zip to hand in, correctly named and without build products",
        "生成要提交的 zip 文件：按规定命名，不含编译产物",
    );
    let id = cli::option("id", "NUMBER", lang).help(lang.pick(
        "Your student number (default: the one in lab.toml)",
        "学号（默认取自 lab.toml）",
    ));
    let name = cli::option("name", "NAME", lang).help(lang.pick(
        "Your name (default: the one in lab.toml)",
        "姓名（默认取自 lab.toml）",
    ));
    cli::command(NAME, about, lang).args([id, name])
}

pub(crate) fn pack(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let folder = StudentFolder::here(cardlab, lang)?;
    let given = |option| options.get_one::<String>(option).map(String::as_str);
    let mut package = folder.package(given("id"), given("name"))?;

    // The last chance to notice that something does not compile, or was never saved.
    let all = print::mention_unnamed(folder.work(cardlab)?, lang);
    let check = Check::new(cardlab, Some(&folder), true).for_marks_only();
    let results = check.grade_all(&all, &print::progress(lang))?;
    let rows = all.iter().zip(&results);
    let rows = rows.map(|(work, graded)| (work.exercise(), work.source.as_ref(), graded));
    cli::say(standing::table(rows, lang));

    package.leave_out_supplied_cases(&all)?;
    let warnings = package.warnings(&all, &results, lang);
    if !warnings.is_empty() {
        cli::say(lang.pick(
            "\nThe zip is written anyway, but look at these before you hand it in:",
            "\nzip 文件照常生成，但提交之前请留意：",
        ));
    }
    for warning in warnings {
        cli::say(format!("  - {}", plain(&warning)));
    }
    for both in package.reports_in_two_versions() {
        let [first, second] = both.map(|path| plain_path(&path));
        let note = text!(
            "\nBoth {first} and {second} are in the zip. Remove the outdated one from your \
             folder, and pack again.",
            "\nzip 中同时有 {first} 和 {second}。请把过时的那份移走，再重新打包。",
        );
        cli::say(note.get(lang));
    }
    if let Some(backup) = package.write()? {
        let backup = plain_path(&backup);
        let note = text!(
            "\nThe earlier zip is kept as {backup}",
            "\n上一次的 zip 已备份为 {backup}"
        );
        cli::say(note.get(lang));
    }
    cli::say(lang.pick("\nHand in this file:", "\n请提交这个文件："));
    Ok(cli::print(
        lang,
        format_args!("{}\n", package.path.display()),
    ))
}
