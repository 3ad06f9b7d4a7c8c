//! `reset`: restores a starter's file, and backs up the student's version.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use lab_core::Installation;
use lab_core::student::{self, Restored, StudentFolder};
use lab_course::Failure;
use lab_kit::{Lang, cli, text};

use crate::print::plain_path;

pub(crate) const NAME: &str = "reset";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Restore a file to the starter's version, and keep a backup of yours",
        "把文件恢复成代码框架最初的样子，你写的内容会留有备份",
    );
    let target = Arg::new("target")
        .value_name("FILE|TOPIC")
        .required(true)
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "One file, or an exercise for all of its files; files that you added stay",
            "一个文件；写题名则恢复该题的全部文件，自己添加的文件不受影响",
        ))
        .value_parser(value_parser!(PathBuf));
    cli::command(NAME, about, lang).arg(target)
}

pub(crate) fn reset(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let target: &PathBuf = options.get_one("target").expect("clap requires it");
    let folder = StudentFolder::here(cardlab, lang)?;
    let restored = student::reset(cardlab, &folder, target, lang)?;
    let mut said: String = restored.iter().map(|file| line(file, lang)).collect();
    if restored.is_empty() {
        said += lang.pick(
            "Nothing differs from the starter.\n",
            "与代码框架相同，无需恢复。\n",
        );
    }
    Ok(cli::print(lang, said))
}

fn line(Restored { path, backup }: &Restored, lang: Lang) -> String {
    let path = plain_path(path);
    let mut line = text!("{path} is restored.", "已恢复 {path}。").render(lang);
    if let Some(backup) = backup.as_deref().map(plain_path) {
        line += &text!(
            " Your version is kept as {backup}",
            "你写的内容已备份为 {backup}"
        )
        .render(lang);
    }
    line + "\n"
}
