//! `start`: make a student's folder, or add topics to one.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use itertools::Itertools;
use lab_course::disk::{self, cannot_write};
use lab_course::{CourseSettings, Exercise, Failure, Lab, Language, TextFile, quoted};
use lab_judge::{BuildSettings, Builder};
use lab_kit::{Lang, cli, layout, text};

use crate::{Entry, FILES, options, places, plain, topics};

pub(crate) const NAME: &str = "start";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Make a folder with starters to fill in, or add exercises to one",
        "新建文件夹，放入待完成的代码框架；也可向已有的文件夹添加题目",
    );
    let folder = Arg::new("folder")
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
        "Take the topics and limits from the instructor's course.toml, but not the seed",
        "采用教师的 course.toml 中的题目和各项限制（不含随机种子）",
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
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let root: &PathBuf = options.get_one("folder").expect("clap requires it");
    let exercises = topics::exercises(topics)?;
    let lab_file = root.join(Lab::FILE);
    let lab = lab_file
        .exists()
        .then(|| Lab::load(&lab_file, &exercises, lang))
        .transpose()?;
    let language = options.get_one("language").copied();
    let language = language
        .or(lab.as_ref().map(|lab| lab.language))
        .unwrap_or(Language::Rust);
    let course = match (options.get_one::<PathBuf>("course"), &lab) {
        (Some(path), _) => CourseSettings::load(path, &exercises, lang)?,
        (None, Some(lab)) => lab.course.clone(),
        (None, None) => CourseSettings::usual(lang),
    };
    check_root(root, language, &exercises)?;

    let mut names = options
        .get_many::<String>("topic")
        .into_iter()
        .flatten()
        .collect_vec();
    if names.is_empty() {
        names.extend(course.topics.iter().map(|(name, _)| name));
    }
    let is_chosen =
        |it: &&Exercise| names.is_empty() || names.iter().any(|name| *name == it.name());
    let chosen = exercises
        .iter()
        .filter(is_chosen)
        .sorted_by_key(|it| it.lesson());

    let mut shared = Lab::first_files(language, &course, lang).to_vec();
    if language == Language::Rust {
        shared.extend(lab_course::rust_workspace(FILES)?);
    }
    shared.extend(course.report.first_notes(lang));
    write_missing(root, &shared)?;
    let mut rows = Vec::new();
    for exercise in chosen {
        let folder = exercise.starter_folder(language);
        let state = match add_topic(&root.join(&folder), &exercise.starter(language, lang)?)? {
            true => lang.pick("added", "已添加"),
            false => lang.pick("already there, left as it is", "已存在，未作改动"),
        };
        write_missing(&root.join(&folder), &[exercise.first_notes(lang)?])?;
        rows.push([folder, exercise.title(lang).to_owned(), state.to_owned()]);
    }
    if lab.is_some() && options.contains_id("course") {
        cli::say(lang.pick(
            "lab.toml was there already, and keeps its limits. To take this course's, rename it and run this again.",
            "lab.toml 已存在，其中的限制保持不变。如需改用本课程的设置，请将其改名后重新运行。",
        ));
    }
    if options.get_flag("offline") {
        vendor(root, lang)?;
    }
    Ok(cli::print(lang, next_steps(root, &rows, lang)))
}

fn vendor(root: &Path, lang: Lang) -> Result<(), Failure> {
    if !has_our_workspace(root) {
        cli::say(lang.pick(
            "Only Rust needs libraries, so this folder works with no network as it is.",
            "只有 Rust 需要下载库，这个文件夹不联网也能使用。",
        ));
        return Ok(());
    }
    let builder = Builder::new(BuildSettings::new(FILES, places::cache()));
    cli::say(match builder.vendor(root)? {
        Some(count) => text!(
            "The hidden folder .cargo now has {count} libraries. Copy it with the rest.",
            "已将 {count} 个库存入隐藏文件夹 .cargo，复制时请勿遗漏。",
        )
        .render(lang),
        None => text!(
            "The libraries are in the folder already.",
            "文件夹中已有所需的库。"
        )
        .render(lang),
    });
    Ok(())
}

fn has_our_workspace(root: &Path) -> bool {
    root.join("lib/lab-kit").is_dir()
}

fn check_root(root: &Path, language: Language, exercises: &[Exercise]) -> Result<(), Failure> {
    let shown = root.display();
    if root.is_file() {
        return Err(text!(
            "{shown} is a file, and not a folder",
            "{shown} 是文件，而不是文件夹"
        )
        .into());
    }
    // The folder comes first, and is easily left out.
    if !root.exists()
        && exercises
            .iter()
            .any(|it| it.is_called(&root.to_string_lossy()))
    {
        let program = places::program();
        return Err(Failure::from(text!(
            "{shown} is an exercise; name a folder first, as in `{program} start my-lab {shown}`",
            "{shown} 是题名；请先写文件夹名，例如“{program} start my-lab {shown}”",
        )));
    }
    let is_foreign_workspace = root.join("Cargo.toml").exists() && !has_our_workspace(root);
    if language == Language::Rust && is_foreign_workspace {
        return Err(Failure::from(text!(
            "{shown} has a Cargo.toml of its own; name a new folder",
            "{shown} 中已有别的 Cargo.toml，请另选一个新文件夹",
        )));
    }
    Ok(())
}

fn write_missing(root: &Path, files: &[TextFile]) -> Result<(), Failure> {
    for file in files {
        let path = root.join(&file.path);
        let written = fs::create_dir_all(path.parent().unwrap_or(root))
            .and_then(|()| disk::write_new(&path, file.text.as_bytes()));
        match written {
            Err(error) if !(error.kind() == ErrorKind::AlreadyExists && path.exists()) => {
                return Err(cannot_write(&path, error));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Says whether the topic was new. To one that is there no code
/// is added, since a file that seems missing may have been renamed.
fn add_topic(folder: &Path, files: &[TextFile]) -> Result<bool, Failure> {
    if folder.exists() {
        return Ok(false);
    }
    disk::write_folder(folder, files).map(|()| true)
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
