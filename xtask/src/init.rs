//! `init`: write a `course.toml` to start from.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use clap::Command;
use lab_core::Installation;
use lab_course::{CourseSettings, Failure, disk};
use lab_kit::{Lang, cli, text};

pub(crate) const NAME: &str = "init";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Write a commented course.toml, with the topics, weights and limits for `grade`",
        "生成带注释的 course.toml，用于设置 grade 的题目、权重和各项限制",
    );
    cli::command(NAME, about, lang)
}

pub(crate) fn init(cardlab: &Installation, lang: Lang) -> Result<ExitCode, Failure> {
    let name = CourseSettings::FILE;
    let seed = lab_core::secret_seed()?;
    let text = CourseSettings::template(&cardlab.exercises(), seed, lang);
    match disk::write_new(Path::new(name), text.as_bytes()) {
        Ok(()) => {
            let note = text!(
                "Edit this file as your course needs. `grade` reads it when it is run in this folder.",
                "请按课程要求修改此文件。在本文件夹中运行 grade 时会自动读取它。",
            );
            cli::say(note.get(lang));
            Ok(cli::print(lang, format_args!("{name}\n")))
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(text!(
            "{name} already exists, and was not changed; rename it to get a new one",
            "{name} 已存在，未作改动；如需重新生成，请先将其改名",
        )
        .into()),
        Err(error) => Err(disk::cannot_write(Path::new(name), error)),
    }
}
