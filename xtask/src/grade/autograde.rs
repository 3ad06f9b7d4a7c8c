//! The hidden `autograde`, which the autograder runs on Gradescope: `grade` for a class of one.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use lab_class::{Adjustments, Class, Grader, ResultsFolder};
use lab_course::{CourseSettings, Failure, disk};
use lab_judge::{BuildSettings, Builder, Remark};
use lab_kit::{Lang, cli};

use crate::{Entry, FILES, check, options, places, plain, topics};

pub(crate) const NAME: &str = "autograde";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Grade one folder, and print the results.json that Gradescope reads",
        "评测一个文件夹，输出 Gradescope 所需的 results.json",
    );
    let folder = Arg::new("folder")
        .required(true)
        .value_parser(value_parser!(PathBuf));
    cli::command(NAME, about, lang).args([folder, options::course_option(lang).required(true)])
}

pub(crate) fn autograde(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).expect("clap requires it");
    let exercises = topics::exercises(topics)?;
    let course = &CourseSettings::load(path("course"), &exercises, lang)?;
    let class = Class::of_one(path("folder"), course, &exercises)?;

    let scratch = disk::scratch()?;
    let no_file = scratch.path().join(Adjustments::FILE);
    let adjustments = Adjustments::load(&no_file, &class, course, &exercises)?;
    let settings = BuildSettings {
        limits: course.limits,
        hidden: [places::with_answers(topics), vec![path("course").clone()]].concat(),
        ..BuildSettings::new(FILES, places::cache())
    };
    // Standard error reaches the instructor alone.
    if !settings.is_confined {
        cli::say(lang.pick(
            "This system cannot confine programs, so this one could have reached the answers.",
            "本系统无法隔离运行程序，该程序有可能读到答案。",
        ));
    }
    let grader = Grader {
        course,
        exercises: &exercises,
        exams: &topics::exams(topics, &exercises, course)?,
        builder: &Builder::new(settings),
        // No result outlasts the scratch folder.
        build_id: 0,
        lang,
    };
    let folder = ResultsFolder::open(scratch.path())?;
    let (gradebook, _) = grader.grade(&class, &adjustments, &folder, &|| ())?;
    for note in gradebook.notes_for_instructor(lang) {
        cli::say(plain(&note));
    }
    let results = gradebook.for_gradescope(course, without_colour, lang);
    Ok(cli::print(lang, format_args!("{results:#}\n")))
}

fn without_colour(remark: &Remark) -> String {
    anstream::adapter::strip_str(&check::remark(remark)).to_string()
}
