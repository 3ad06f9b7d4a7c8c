//! `init`: write a `course.toml` or a problem's folder to start from.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgAction, ArgMatches, Command};
use lab_core::{Installation, ProblemSources};
use lab_course::{CourseSettings, Exercise, Failure, disk, quoted};
use lab_kit::{Lang, cli, text};

use crate::{Entry, options, plain, print};

pub(crate) const NAME: &str = "init";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Write a commented course.toml for `grade`, or a folder for a problem of your own",
        "生成带注释的课程设置 course.toml，或新建一道自拟的题目",
    );
    let problem = options::path_option("problem", "DIR", lang).help(lang.pick(
        "Write a small working problem to change, such as problems/maze",
        "新建一道可直接使用的示例题，供修改，如 problems/maze",
    ));
    let original = options::of_topics(cli::option("topic", "TOPIC", lang).long("from"), topics)
        .action(ArgAction::Set)
        .value_delimiter(None)
        .requires("problem")
        .help(lang.pick(
            "Make the problem a copy of this built-in topic, with its solution in C",
            "以这道内置题目为蓝本，连同其 C 语言参考程序一起复制",
        ));
    cli::command(NAME, about, lang).args([problem, original])
}

pub(crate) fn init(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let Some(folder) = options.get_one::<PathBuf>("problem") else {
        return write_course(cardlab, lang);
    };
    let original = cardlab
        .problems
        .iter()
        .find(|it| named.contains(&it.name()));
    lab_core::new_problem(folder, original, lang)?;
    let (program, path) = (cardlab.command, plain(&quoted(&folder.to_string_lossy())));
    let next = text!(
        "Change the statement, the solution and the cases, and then run `{program} check {path}`.\nTo use the problem in a course, keep it in problems/ beside course.toml, and list it under [topics].",
        "请修改题目说明、参考程序和测试用例，再运行“{program} check {path}”检查。\n要在课程中使用此题，请把它放在 course.toml 旁边的 problems 文件夹中，并写入 [topics]。",
    );
    cli::say(next.get(lang));
    Ok(cli::print(lang, format_args!("{}\n", folder.display())))
}

fn write_course(cardlab: &Installation, lang: Lang) -> Result<ExitCode, Failure> {
    let name = CourseSettings::FILE;
    let seed = lab_core::secret_seed()?;
    // A problem bank is recognised only in a course, which this folder is about to become.
    let mut cardlab = cardlab.clone();
    cardlab.add_problems(&ProblemSources {
        course_file: Some(Path::new(name)),
        ..ProblemSources::default()
    })?;
    let mut exercises = cardlab.exercises();
    let fault = |it: &Exercise| it.folder()?.unreadable().cloned();
    for why in exercises.iter().filter_map(fault) {
        print::warn(&why, lang);
    }
    exercises.retain(|it| fault(it).is_none());
    let text = CourseSettings::template(&exercises, seed, lang);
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
