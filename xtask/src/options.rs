//! Arguments that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use itertools::Itertools;
use lab_course::{CourseSettings, Exercise, Failure};
use lab_kit::{Lang, cli, text};

use crate::Entry;
use crate::places::course_file_here;

/// Makes `arg` accept any number of topics, each by its name or its Chinese title.
pub(crate) fn of_topics(arg: Arg, topics: &[Entry]) -> Arg {
    let value = |topic: &Entry| {
        // A manifest that does not load is reported when its topic is used.
        let title = topic.exercise().map(|it| it.title(Lang::Zh).to_owned());
        PossibleValue::new(topic.name)
            .alias(topic.name.replace('-', "_"))
            .aliases(title)
    };
    let values = topics.iter().map(value).collect_vec();
    let parser = PossibleValuesParser::new(values.clone()).map(move |word| {
        let meant = values.iter().find(|value| value.matches(&word, true));
        meant.map_or(word, |value| value.get_name().to_owned())
    });
    arg.action(ArgAction::Append)
        .value_delimiter(',')
        .ignore_case(true)
        .value_parser(parser)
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

/// The course settings and their file. The command line overrides the seed and the topics.
pub(crate) fn course(
    options: &ArgMatches,
    exercises: &[Exercise],
    lang: Lang,
) -> Result<(CourseSettings, Option<PathBuf>), Failure> {
    let named = options.get_one::<PathBuf>("course").cloned();
    let file = named.map_or_else(course_file_here, |path| Ok(Some(path)))?;
    let mut course = match &file {
        Some(path) => CourseSettings::load(path, exercises, lang)?,
        None => CourseSettings::usual(lang),
    };
    course.seed = options.get_one("seed").copied().unwrap_or(course.seed);
    if let Some(topics) = options.get_many::<String>("topic") {
        course.topics = topics
            .unique()
            .map(|name| (name.clone(), course.weight(name)))
            .collect();
    }
    Ok((course, file))
}

/// The topics that the command line names, in its order and each once.
pub(crate) fn named_topics(options: &ArgMatches) -> Vec<&str> {
    let names = options.get_many::<String>("topic").into_iter().flatten();
    names.map(String::as_str).unique().collect()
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
