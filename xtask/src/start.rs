//! `start`: make a student's folder, or add topics to one.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_core::Installation;
use lab_core::student::{self, HandedOut, StartRequest, StartedTopic, Vendored};
use lab_course::{Failure, Language, quoted};
use lab_kit::{Lang, cli, layout, text};

use crate::{Entry, options, places, plain, print};

pub(crate) const NAME: &str = "start";
pub(crate) const FOLDER: &str = "students-folder";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Make a folder with starters to fill in, or add exercises to one",
        "新建文件夹，放入待完成的代码框架；也可向已有的文件夹添加题目",
    );
    let folder = Arg::new(FOLDER)
        .value_name("DIR")
        .required(true)
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "The folder. Nothing in it is ever overwritten",
            "文件夹；其中已有的文件不会被覆盖",
        ))
        .value_parser(value_parser!(PathBuf));
    let topic = options::topic_argument(topics, lang).help(lang.pick(
        "The exercises (default: the course's, or all)",
        "题目（默认为课程布置的各题，未指定课程则为全部）",
    ));
    let language = cli::option("language", "rust|c|cpp|java|python", lang)
        .help(lang.pick(
            "The language that you will write in (default: the folder's, or rust)",
            "编程语言（默认沿用该文件夹的语言，新建时为 rust）",
        ))
        .value_parser(move |code: &str| {
            let expected = lang.pick(
                "expected rust, c, cpp, java or python",
                "应为 rust、c、cpp、java 或 python",
            );
            Language::from_code(code).ok_or(expected)
        });
    let course = options::path_option("course", "FILE", lang).help(lang.pick(
        "Take the topics and limits from the instructor's course.toml, but no seed or answers",
        "采用教师的 course.toml 中的题目和各项限制（不含随机种子和答案）",
    ));
    let offline = cli::switch("offline", lang).help(lang.pick(
        "Download Rust's libraries into the folder now, so that it works with no network",
        "把 Rust 所需的库预先下载到文件夹中，供不能联网的机房使用",
    ));
    cli::command(NAME, about, lang)
        .args([folder, topic, language, course, offline])
        .after_help(options::list_of(topics, lang))
}

pub(crate) fn start(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let path = |id| options.get_one::<PathBuf>(id).map(PathBuf::as_path);
    let request = StartRequest {
        root: path(FOLDER).expect("clap requires it"),
        topics: named.to_vec(),
        language: options.get_one("language").copied(),
        course_file: path("course"),
        lang,
    };
    let started = student::start(cardlab, &request)?;
    if started.had_settings && request.course_file.is_some() {
        cli::say(lang.pick(
            "lab.toml already exists, so its limits are kept. To use this course's limits, rename \
             lab.toml and run this again.",
            "lab.toml 已存在，其中的限制保持不变。如需改用本课程的设置，请将其改名后重新运行。",
        ));
    }
    for problem in &started.handed_out {
        cli::say(plain(&about_handout(problem, lang)));
        problem
            .doubts
            .iter()
            .for_each(|doubt| print::warn(doubt, lang));
    }
    if options.get_flag("offline") {
        cli::say(about_libraries(
            student::vendor(cardlab, request.root)?,
            lang,
        ));
    }
    let rows = started.topics.iter().map(|it| row(it, lang)).collect_vec();
    Ok(cli::print(lang, next_steps(request.root, &rows, lang)))
}

fn row(topic: &StartedTopic, lang: Lang) -> [String; 3] {
    let state = match topic.is_new {
        true => lang.pick("added", "已添加"),
        false => lang.pick("already there, left as it is", "已存在，未作改动"),
    };
    [&topic.folder, topic.exercise.title(lang), state].map(String::from)
}

fn about_handout(problem: &HandedOut, lang: Lang) -> String {
    let HandedOut {
        name,
        public_cases,
        has_checker,
        ..
    } = problem;
    let cases = match public_cases {
        0 => text!(
            "{name} has no public case, so `check` can only compile a program. To make a case public, call it sample.in.",
            "{name} 没有公开的测试用例，check 只能检查程序能否编译。把用例命名为 sample.in 即可公开。",
        ).render(lang),
        _ => text!("{name}: public cases handed out: {public_cases}.", "{name}：已发放 {public_cases} 个公开的测试用例。").render(lang),
    };
    let checker = lang.pick(
        " Students can read its checker; to keep that back, set public_checker = false.",
        "学生可以看到检查程序；如不想发放，请设置 public_checker = false。",
    );
    cases + if *has_checker { checker } else { "" }
}

fn about_libraries(vendored: Vendored, lang: Lang) -> String {
    match vendored {
        Vendored::NotNeeded => text!(
            "Only Rust needs libraries, so this folder works with no network as it is.",
            "只有 Rust 需要下载库，这个文件夹不联网也能使用。",
        )
        .render(lang),
        Vendored::AlreadyThere => text!(
            "The libraries are in the folder already.",
            "文件夹中已有所需的库。"
        )
        .render(lang),
        Vendored::Added(count) => text!(
            "The hidden folder .cargo now has {count} libraries. Include it when you copy your \
             folder.",
            "已将 {count} 个库存入隐藏文件夹 .cargo，复制时请勿遗漏。",
        )
        .render(lang),
    }
}

fn next_steps(root: &Path, rows: &[[String; 3]], lang: Lang) -> String {
    let (table, root) = (layout::table(rows), plain(&quoted(&root.to_string_lossy())));
    let enter = if root == "." {
        String::new()
    } else {
        format!("  cd {root}\n")
    };
    let mut steps = text!(
        "{table}\n\nEach exercise's README.md is its assignment. Next:\n{enter}  cardlab check --watch\n",
        "{table}\n\n各题的 README.md 是题目说明。接下来请运行：\n{enter}  cardlab check --watch\n",
    )
    .render(lang);
    if places::checkout().is_some() {
        steps += lang.pick(
            "If you have no `cardlab` yet, first run `cargo install --locked --path xtask` here.\n",
            "如果还没有 cardlab 命令，请先在这里运行 cargo install --locked --path xtask。\n",
        );
    }
    steps
}
