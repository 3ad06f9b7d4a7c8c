//! `check`: grade one student's programs, and say what is wrong with them.

mod next;
mod panes;
mod problem;
mod replay;
mod steps;
mod terminal;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use lab_class::Gradebook;
use lab_core::Installation;
use lab_core::student::{self, Check, StudentFolder};
use lab_course::Failure;
use lab_judge::{Graded, Verdict};
use lab_kit::{Lang, cli, text};

use crate::{Entry, options, print};

pub(crate) use terminal::{one_run, remark};

pub(crate) const NAME: &str = "check";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Grade a program in C, C++, Java, Python or Rust, and explain what is wrong",
        "评测 C、C++、Java、Python 或 Rust 程序，并指出错在哪里",
    );
    let listed = options::list_of(topics, lang);
    let closing = text!(
        "{listed}\n\nThe exit status is 1 unless every case passes.",
        "{listed}\n\n只要有测试用例未通过，退出码就是 1。",
    );
    let path = Arg::new("path")
        .value_name("PATH")
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "A source file or a folder (default: this folder). A problem's folder is itself checked",
            "源文件或文件夹（默认为当前文件夹）；若是题目所在的文件夹，则检查题目本身",
        ))
        .value_parser(value_parser!(PathBuf));
    let topic = options::of_topics(cli::option("topic", "TOPIC", lang), topics).help(lang.pick(
        "The exercise (default: those that the files or folders are named for)",
        "题目（默认根据文件名或文件夹名判断）",
    ));
    let seed = cli::number_option("seed", 0..=u64::MAX, lang).help(lang.pick(
        "Another seed gives other generated cases (default: 1)",
        "随机种子，换一个种子即可换一批随机用例（默认 1）",
    ));
    let input = cli::option(replay::OPTION, "TEXT|FILE", lang)
        .help(lang.pick(
            "Run on this one input, with / for a line break, and give no marks",
            "只用这一组输入运行（用 / 表示换行），不评分",
        ))
        .conflicts_with_all(["json", "seed"]);
    let steps = cli::switch(steps::OPTION, lang)
        .help(lang.pick(
            "Show how your linked structure changes, line by line, on --input or else on the example \
             (C and C++)",
            "逐行显示你的链式结构如何变化，数据取自 --input，未指定则用样例（限 C 和 C++）",
        ))
        .conflicts_with_all(["json", "seed", "watch"]);
    let watch = cli::switch("watch", lang)
        .help(lang.pick(
            "Check again each time a file is saved",
            "每次保存文件后自动重新评测",
        ))
        .conflicts_with_all(["json", replay::OPTION]);
    let json = cli::switch("json", lang)
        .help(lang.pick("Print the result as JSON", "以 JSON 格式输出结果"));
    let unconfined = cli::switch("unconfined", lang).help(lang.pick(
        "Give the compiler and the program all your rights, even on Linux",
        "即使在 Linux 上也不隔离编译器和程序，让它们拥有你的全部权限",
    ));
    cli::command(NAME, about, lang)
        .args([path, topic, watch, seed, input, steps, json, unconfined])
        .after_help(closing.render(lang))
}

pub(crate) fn check(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let given: Option<&PathBuf> = options.get_one("path");
    let mut path = given.cloned().unwrap_or(PathBuf::from("."));
    let seed = options
        .get_one("seed")
        .copied()
        .unwrap_or(Check::USUAL_SEED);
    let is_unconfined = options.get_flag("unconfined");
    if named.is_empty() && cardlab.is_problem_at(&path) {
        return problem::run(cardlab, &path, (seed, is_unconfined), lang);
    }
    let folder = StudentFolder::around(&path, cardlab, lang)?;
    if let (Some(folder), None) = (&folder, given) {
        path.clone_from(&folder.root);
    }
    let mut all_work = print::mention_unnamed(student::find_work(cardlab, &path, named)?, lang);
    if folder.is_some() && named.is_empty() {
        all_work.sort_by_key(|work| work.exercise().lesson());
        // Inside one topic's folder, a bare `check` means that topic.
        let entered = student::entered(&all_work).filter(|_| given.is_none());
        if let Some(name) = entered.map(|work| work.name().to_owned()) {
            all_work.retain(|work| work.name() == name);
        }
    }

    let mut check = Check::new(cardlab, folder.as_ref(), !is_unconfined);
    check.seed = seed;
    let input = options
        .get_one::<String>(replay::OPTION)
        .map(String::as_str);
    let shows_steps = options.get_flag(steps::OPTION);
    if input.is_some() || shows_steps {
        return replay::run(&check, &all_work, input, shows_steps, lang);
    }
    if options.get_flag("watch") {
        return watch::run(check, all_work, lang);
    }

    let results = check.grade_all(&all_work, &print::progress(lang))?;
    let printed = if options.get_flag("json") {
        let (source, is_confined) = (path.to_string_lossy(), check.is_confined());
        let gradebook = Gradebook::of_one_student(&source, &results, check.seed, is_confined, lang);
        cli::print(lang, gradebook.to_check_json() + "\n")
    } else if folder.is_some() {
        let results = Vec::from_iter(&results);
        cli::print_in_colour(
            lang,
            next::overview(&check, &all_work, &results, None, lang),
        )
    } else {
        cli::print_in_colour(lang, terminal::results(&check, &all_work, &results, lang))
    };
    Ok(if printed == ExitCode::SUCCESS {
        ExitCode::from(status(&results))
    } else {
        printed
    })
}

fn status<'a>(results: impl IntoIterator<Item = &'a Graded>) -> u8 {
    let has_passed = results
        .into_iter()
        .all(|graded| graded.verdict() == Verdict::Accepted);
    u8::from(!has_passed)
}
