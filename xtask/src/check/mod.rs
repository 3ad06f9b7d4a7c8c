//! `check`: grade one student's programs, and say what is wrong with them.

mod find;
mod panes;
mod replay;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_judge::record::{Gradebook, Student};
use lab_judge::{Builder, Graded, Outcome, Settings, Source, Verdict};
use lab_kit::cli::{self, Failure};
use lab_kit::{Lang, text};

use crate::{Entry, FILES, options, places};
use find::Work;

pub(crate) const NAME: &str = "check";

/// Fixed, so that the same program gets the same result each time.
const DEFAULT_SEED: u64 = 1;

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Grade a program in C, C++, Java, Python or Rust, and explain what is wrong",
        "评测 C、C++、Java、Python 或 Rust 程序，并指出错在哪里",
    );
    let listed = topics.iter().map(|topic| topic.name).join(" ");
    let closing = text!(
        "Topics: {listed}\n\nThe exit status is 1 unless every case passes.",
        "题目：{listed}\n\n只要有测试用例未通过，退出码就是 1。",
    );
    let path = Arg::new("path")
        .value_name("PATH")
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "A source file or a folder (default: this folder)",
            "源文件或文件夹（默认为当前文件夹）",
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
    let json = cli::switch("json", lang)
        .help(lang.pick("Print the result as JSON", "以 JSON 格式输出结果"));
    let unconfined = cli::switch("unconfined", lang).help(lang.pick(
        "Give the compiler and the program all your rights, even on Linux",
        "即使在 Linux 上也不隔离编译器和程序，让它们拥有你的全部权限",
    ));
    cli::command(NAME, about, lang)
        .args([path, topic, seed, input, json, unconfined])
        .after_help(closing.render(lang))
}

/// What holds for every program of one `check`.
struct Session {
    builder: Builder,
    lang: Lang,
    is_confined: bool,
}

pub(crate) fn check(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = options
        .get_one("path")
        .cloned()
        .unwrap_or(PathBuf::from("."));
    let chosen = options::chosen(options, "topic", topics, |topic| topic.name);
    let all_work = find::work(&path, topics, &chosen, options.contains_id("topic"), lang)?;

    let mut settings = Settings::new(FILES, places::cache());
    settings.hidden = places::with_answers(topics);
    settings.is_confined &= !options.get_flag("unconfined");
    let session = Session {
        is_confined: settings.is_confined,
        builder: Builder::new(settings),
        lang,
    };
    if let Some(input) = options.get_one::<String>(replay::OPTION) {
        return replay::run(&session, &all_work, input);
    }

    let seed = options.get_one("seed").copied().unwrap_or(DEFAULT_SEED);
    let results: Vec<Graded> = all_work
        .iter()
        .map(|work| session.grade(work, seed))
        .try_collect()?;
    let status = if options.get_flag("json") {
        let student = Student::anonymous(&path.to_string_lossy(), &results, lang);
        let gradebook = Gradebook::new(seed, session.is_confined, vec![student]);
        let json = serde_json::to_string_pretty(&gradebook).expect("every key is a string");
        cli::print(lang, json + "\n")
    } else {
        cli::print_in_colour(lang, terminal::results(&session, &all_work, &results))
    };
    let has_passed = results
        .iter()
        .all(|graded| graded.verdict() == Verdict::Accepted);
    Ok(if has_passed {
        status
    } else {
        ExitCode::FAILURE
    })
}

impl Session {
    fn grade(&self, work: &Work, seed: u64) -> Result<Graded, Failure> {
        let Some(source) = &work.source else {
            return Ok(Graded {
                topic: work.topic.name.to_owned(),
                source: None,
                outcome: Outcome::Missing,
            });
        };
        self.announce(source);
        Ok(work
            .topic
            .exam(&work.exercise, seed)?
            .grade(&self.builder, source))
    }

    fn announce(&self, source: &Source) {
        if io::stderr().is_terminal() {
            let path = crate::plain(&source.path.to_string_lossy());
            cli::say(text!("Checking {path} ...", "正在评测 {path} ……").get(self.lang));
        }
        if self.builder.will_build_libraries(source) {
            cli::say(self.lang.pick(
                "Building the libraries for Rust programs. This is done once, and may take a minute.",
                "正在编译 Rust 程序所用的库。只需编译一次，可能要一分钟左右。",
            ));
        }
    }
}
