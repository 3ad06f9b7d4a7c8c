//! Arguments that several commands share.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_core::ProblemSources;
use lab_course::{CourseSettings, Exercise, Failure};
use lab_kit::{Lang, cli, text};
use lab_report::Format;

use crate::places::course_file_here;
use crate::{Entry, start};

/// Accepts any word, since a topic may be a folder. Shells still complete the built-in names.
#[derive(Clone)]
struct TopicParser(Vec<&'static str>);

impl TypedValueParser for TopicParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        word: &OsStr,
    ) -> Result<String, clap::Error> {
        NonEmptyStringValueParser::new().parse_ref(command, arg, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// Makes `arg` accept any number of topics, each by its name, its title or its folder's path.
pub(crate) fn of_topics(arg: Arg, topics: &[Entry]) -> Arg {
    arg.action(ArgAction::Append)
        .value_delimiter(',')
        .value_parser(TopicParser(topics.iter().map(|it| it.name).collect()))
        .hide_possible_values(true)
}

/// The argument `TOPIC...`.
pub(crate) fn topic_argument(topics: &[Entry], lang: Lang) -> Arg {
    of_topics(Arg::new("topic"), topics)
        .value_name("TOPIC")
        .help_heading(lang.pick("Arguments", "参数"))
}

/// The option `--name`, for a file or a folder.
pub(crate) fn path_option(name: &'static str, value_name: &'static str, lang: Lang) -> Arg {
    cli::option(name, value_name, lang).value_parser(value_parser!(PathBuf))
}

/// The option `--course`, of an instructor's commands.
pub(crate) fn course_option(lang: Lang) -> Arg {
    path_option("course", "FILE", lang).help(lang.pick(
        "The settings that `init` writes (default: course.toml, if it is here)",
        "由 init 生成的课程设置（默认为当前文件夹中的 course.toml）",
    ))
}

/// The option `--roster`.
pub(crate) fn roster_option(lang: Lang) -> Arg {
    path_option("roster", "FILE", lang).help(lang.pick(
        "The list of students, in CSV or XLSX",
        "学生名单（CSV 或 XLSX）",
    ))
}

/// The option `--format`, for a document.
pub(crate) fn format_option(lang: Lang) -> Arg {
    cli::option("format", "html,md,docx,pdf", lang)
        .action(ArgAction::Append)
        .value_delimiter(',')
        .value_parser(Format::ALL.map(Format::extension))
        .hide_possible_values(true)
}

/// The option `--grades`, of the commands that come after `grade`.
pub(crate) fn grades_option(lang: Lang) -> Arg {
    path_option("grades", "DIR", lang).help(lang.pick(
        "The results of `grade` (default: grades)",
        "grade 生成的成绩文件夹（默认为 grades）",
    ))
}

/// The folder that [`grades_option`] names.
pub(crate) fn grades(options: &ArgMatches) -> PathBuf {
    let named = options.get_one::<PathBuf>("grades").cloned();
    named.unwrap_or(PathBuf::from("grades"))
}

/// The course settings and their file. The command line overrides the seed and the topics.
pub(crate) fn course(
    options: &ArgMatches,
    exercises: &[Exercise],
    named: &[&str],
    lang: Lang,
) -> Result<(CourseSettings, Option<PathBuf>), Failure> {
    let given = options.get_one::<PathBuf>("course").cloned();
    let file = given.map_or_else(course_file_here, |path| Ok(Some(path)))?;
    let mut course = match &file {
        Some(path) => CourseSettings::load(path, exercises, lang)?,
        None => CourseSettings::usual(lang),
    };
    course.seed = options.get_one("seed").copied().unwrap_or(course.seed);
    course.choose_topics(named);
    Ok((course, file))
}

/// Where the problems of any command may be. No command has all of these arguments.
pub(crate) fn problem_sources(options: &ArgMatches) -> ProblemSources<'_> {
    let path = |id| {
        options
            .try_get_one::<PathBuf>(id)
            .ok()?
            .map(PathBuf::as_path)
    };
    let topics = options
        .try_get_many::<String>("topic")
        .into_iter()
        .flatten()
        .flatten();
    ProblemSources {
        course_file: path("course"),
        path: path("path").or(path("from")).or(path(start::FOLDER)),
        topics: topics.map(String::as_str).collect(),
        is_unconfined: matches!(options.try_get_one("unconfined"), Ok(Some(true))),
    }
}

/// A line for the end of a command's help.
pub(crate) fn list_of(topics: &[Entry], lang: Lang) -> String {
    let listed = topics.iter().map(|topic| topic.name).join(" ");
    text!("Topics: {listed}", "题目：{listed}").render(lang)
}

/// The items that argument `id` names, in the user's order, or all if it names none.
pub(crate) fn chosen<T: Copy>(
    options: &ArgMatches,
    id: &str,
    all: &[T],
    name: fn(&T) -> &str,
) -> Vec<T> {
    let Some(wanted) = options.get_many::<String>(id) else {
        return all.to_vec();
    };
    let find = |wanted: &String| all.iter().find(|item| name(item) == wanted);
    wanted.unique().filter_map(find).copied().collect()
}
