//! `new`: add a small working topic to the workspace, for an instructor to make their own.

use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use lab_core::Installation;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_course::{Exercise, Failure, TextFile};
use lab_judge::regex;
use lab_kit::{Lang, cli, text};
use walkdir::WalkDir;

use crate::{places, plain};

pub(crate) const NAME: &str = "new";

/// The template is a member of the workspace, so that it is always built, linted and tested.
const TEMPLATE: &str = "xtask/template";

/// Names that would clash with a keyword, a standard crate, a special file name or the template.
const RESERVED: &str = "abstract alloc as async await become box break cardlab const continue core \
    crate do dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv proc-macro pub ref return self static std struct super test trait true try type \
    typeof unsafe unsized use virtual where while yield answer build con deps examples incremental \
    aux nul prn problem play stack text topic tracer display formatter";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Add a small working exercise to this repository, to be changed into your own",
        "在本仓库中新增一道可运行的小题目，供改写成自己的题目",
    );
    let name = Arg::new("name")
        .value_name("NAME")
        .required(true)
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "Lower-case words with hyphens, such as maze-path",
            "题目的英文名，用小写字母和连字符，如 maze-path",
        ));
    cli::command(NAME, about, lang).arg(name)
}

pub(crate) fn new(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let name: &String = options.get_one("name").expect("clap requires it");
    let root = places::checkout_for(NAME)?;
    add(root, name, &cardlab.exercises())?;
    let steps = text!(
        "crates/{name} is a working exercise, and is listed in xtask. Next:\n  cargo test -p {name}\n  cargo xtask report {name}\ndocs/topics.md says what to change, and in which order.\n",
        "已新建 crates/{name} 并登记到 xtask 中，现在即可运行：\n  cargo test -p {name}\n  cargo xtask report {name}\n修改的步骤见 docs/topics.zh-CN.md。\n",
    );
    Ok(cli::print(lang, steps.get(lang)))
}

fn add(root: &Path, name: &str, exercises: &[Exercise]) -> Result<(), Failure> {
    check_name(root, name, exercises)?;
    let lesson = 1 + exercises.iter().map(Exercise::lesson).max().unwrap_or(0);
    let files = copy_of_template(&root.join(TEMPLATE), name, lesson)?;
    let (module, topic) = (name.replace('-', "_"), type_name(name));
    let lines = [
        (
            "xtask/Cargo.toml",
            "\n\n[build-dependencies]",
            format!("\n{name}.path = \"../crates/{name}\""),
        ),
        (
            "xtask/src/topics.rs",
            "\n];",
            format!("\n    Entry::of::<{module}::{topic}>(),"),
        ),
    ];
    // Nothing is changed until all is ready.
    let mut drafts = Vec::new();
    for (file, end, line) in lines {
        let path = root.join(file);
        let mut text = disk::as_text(&disk::read_at_most(&path, 1)?);
        let at = text.find(end).ok_or_else(|| {
            Failure::from(text!(
                "cannot find the end of the list of topics",
                "找不到题目列表的末尾"
            ))
            .in_file(file)
        })?;
        text.insert_str(at, &line);
        drafts.push((
            disk::draft(&path, text.as_bytes()).map_err(|error| cannot_write(&path, error))?,
            path,
        ));
    }
    let files = files.into_iter().map(TextFile::into_entry).collect();
    disk::write_folder(&root.join("crates").join(name), &files)?;
    for (draft, path) in drafts {
        draft
            .persist(&path)
            .map_err(|failed| cannot_write(&path, failed.error))?;
    }
    Ok(())
}

fn check_name(root: &Path, name: &str, exercises: &[Exercise]) -> Result<(), Failure> {
    let lock = disk::as_text(&disk::read_at_most(&root.join("Cargo.lock"), 1)?).replace('_', "-");
    let is_taken = lock.contains(&format!("name = \"{name}\"\n"))
        || RESERVED.split(' ').any(|word| word == name)
        || root.join("crates").join(name).exists();
    // A hand-in's topic is found by a name within its file's name.
    let bare = |name: &str| name.replace('-', "");
    let overlap = exercises
        .iter()
        .find(|it| it.is_named_in(name) || bare(it.name()).contains(&bare(name)));
    let name = plain(name);
    Err(
        if !regex!("^[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*$").is_match(&name)
            || !(4..=30).contains(&name.len())
        {
            Failure::from(text!(
                "`{name}` is not a valid name: a name is 4 to 30 characters of lower-case words \
                 with hyphens, such as maze-path",
                "不能用“{name}”作题名：应为 4～30 个字符，由小写的英文单词和连字符组成，如 maze-path",
            ))
        } else if is_taken {
            text!("the name `{name}` is taken", "“{name}”这个名称已被占用").into()
        } else if let Some(other) = overlap.map(Exercise::name) {
            Failure::from(text!(
                "`{name}` is too similar to {other}, so hand-ins could not be told apart by their \
                 names",
                "“{name}”与 {other} 过于相似，批改时无法根据文件名区分",
            ))
        } else {
            return Ok(());
        },
    )
}

fn copy_of_template(template: &Path, name: &str, lesson: u32) -> Result<Vec<TextFile>, Failure> {
    let mut files = Vec::new();
    for entry in WalkDir::new(template) {
        let path = entry
            .map_err(|error| cannot_read(template, error))?
            .into_path();
        if path.is_file() {
            let text = disk::as_text(&disk::read_at_most(&path, 1)?)
                .replace("new-topic", name)
                .replace("new_topic", &name.replace('-', "_"))
                .replace("NewTopic", &type_name(name))
                .replace("lesson = 0", &format!("lesson = {lesson}"));
            let within = path.strip_prefix(template).unwrap_or(&path);
            let path = disk::with_slashes(within);
            files.push(TextFile { path, text });
        }
    }
    Ok(files)
}

fn type_name(name: &str) -> String {
    let words = name
        .split('-')
        .map(|word| word[..1].to_uppercase() + &word[1..]);
    words.collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const EDITED: [&str; 2] = ["xtask/Cargo.toml", "xtask/src/topics.rs"];

    #[test]
    fn a_topic_is_added_once_and_a_bad_name_changes_nothing() {
        let (real, copy) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""),
            tempfile::tempdir().unwrap(),
        );
        let (root, exercises) = (
            copy.path(),
            crate::topics::installation(crate::TOPICS)
                .unwrap()
                .exercises(),
        );
        let read = |root: &Path, file: &str| fs::read_to_string(root.join(file)).unwrap();
        let template = copy_of_template(&real.join(TEMPLATE), "new-topic", 0).unwrap();
        let template = template.into_iter().map(TextFile::into_entry).collect();
        disk::write_folder(&root.join(TEMPLATE), &template).unwrap();
        fs::create_dir(root.join("xtask/src")).unwrap();
        for file in EDITED.iter().chain(&["Cargo.lock"]) {
            fs::copy(real.join(file), root.join(file)).unwrap();
        }

        for name in [
            "",
            "Maze",
            "../maze",
            "maze-",
            "迷宫问题",
            "loop",
            "rand",
            "lab-kit",
            "fish",
            "go-fish-two",
        ] {
            assert!(add(root, name, &exercises).is_err(), "{name}");
        }
        assert_eq!(
            EDITED.map(|it| read(root, it)),
            EDITED.map(|it| read(&real, it))
        );

        add(root, "zig-zag", &exercises).unwrap();
        assert!(add(root, "zig-zag", &exercises).is_err());
        assert_eq!(
            read(root, EDITED[0])
                .matches("\nzig-zag.path = \"../crates/zig-zag\"\n")
                .count(),
            1
        );
        assert!(read(root, EDITED[1]).contains("    Entry::of::<zig_zag::ZigZag>(),\n];"));
        for (path, _) in template {
            let text = read(root, &format!("crates/zig-zag/{path}")).to_lowercase();
            assert!(!text.replace(['-', '_'], "").contains("newtopic"), "{path}");
        }
    }
}
