//! `reset`: put a starter's file back, and keep a copy of the student's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use itertools::{Itertools, iproduct};
use lab_course::disk::{self, cannot_write};
use lab_course::{Exercise, Failure, Language, TextFile, laid_out_like};
use lab_kit::{Lang, cli, text};

use crate::student::StudentFolder;
use crate::work::{from_here, whole_path};
use crate::{Entry, FILES, plain, topics};

pub(crate) const NAME: &str = "reset";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Put a file back as the starter had it, and keep a backup of yours",
        "把文件恢复成代码框架最初的样子，你写的内容会留有备份",
    );
    let target = Arg::new("target")
        .value_name("FILE|TOPIC")
        .required(true)
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "One file, or an exercise for all of its files; files that you added stay",
            "一个文件；写题名则恢复该题的全部文件，自己添加的文件不受影响",
        ))
        .value_parser(value_parser!(PathBuf));
    cli::command(NAME, about, lang).arg(target)
}

pub(crate) fn reset(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let target: &PathBuf = options.get_one("target").expect("clap requires it");
    let folder = StudentFolder::here(topics, lang)?;
    let exercises = topics::exercises(topics)?;
    let mut files = starter_files(&folder, &exercises, lang)?;
    match exercises
        .iter()
        .find(|it| it.is_called(&target.to_string_lossy()))
    {
        Some(exercise) => {
            let homes = Language::ALL.map(|language| exercise.starter_folder(language));
            files.retain(|file| {
                homes
                    .iter()
                    .any(|home| Path::new(&file.path).starts_with(home))
            });
            if files.is_empty() {
                return Err(folder.lacks(exercise.name()));
            }
        }
        None => {
            let wanted = whole_path(target);
            files.retain(|file| whole_path(&folder.root.join(&file.path)).starts_with(&wanted));
            // The whole folder is too much to lose by a slip.
            if files.is_empty() || whole_path(&folder.root).starts_with(&wanted) {
                let target = target.display();
                return Err(Failure::from(text!(
                    "{target} is neither an exercise nor a file of a starter; give the path from this folder",
                    "{target} 既不是题名，也不是代码框架中的文件；请写出从当前文件夹算起的路径",
                )));
            }
        }
    }
    let mut lines: Vec<String> = files
        .iter()
        .map(|file| restore(&folder, file, lang))
        .flatten_ok()
        .try_collect()?;
    if lines.is_empty() {
        lines.push(
            lang.pick(
                "Nothing differs from the starter.",
                "与代码框架相同，无需恢复。",
            )
            .to_owned(),
        );
    }
    Ok(cli::print(
        lang,
        lines.iter().map(|line| plain(line)).join("\n") + "\n",
    ))
}

/// The files of the starters that the folder has, by their paths in it.
fn starter_files(
    folder: &StudentFolder,
    exercises: &[Exercise],
    lang: Lang,
) -> Result<Vec<TextFile>, Failure> {
    let mut all = Vec::new();
    for (exercise, language) in iproduct!(exercises, Language::ALL) {
        let home = exercise.starter_folder(language);
        if language_in(&folder.root.join(&home), folder.lab.language) == Some(language) {
            let starter = as_given(&folder.root.join(&home), exercise, language, lang)?;
            for TextFile { path, text } in starter {
                all.push(TextFile {
                    path: format!("{home}/{path}"),
                    text,
                });
            }
        }
    }
    if folder.root.join("lib").is_dir() {
        all.extend(lab_course::rust_workspace(FILES)?);
    }
    Ok(all)
}

/// The starter in English or Chinese: whichever `home` still has more of, or else in `lang`.
fn as_given(
    home: &Path,
    exercise: &Exercise,
    language: Language,
    lang: Lang,
) -> Result<Vec<TextFile>, Failure> {
    let untouched = |files: &[TextFile]| {
        let own = |file: &TextFile| fs::read_to_string(home.join(&file.path));
        let same = files
            .iter()
            .filter(|it| own(it).is_ok_and(|own| own == it.text));
        same.count()
    };
    let starter = |lang| {
        exercise
            .starter(language, lang)
            .map(|it| laid_out_like(home, it))
    };
    let mut best = starter(lang)?;
    for other in Lang::ALL {
        let files = starter(other)?;
        if untouched(&files) > untouched(&best) {
            best = files;
        }
    }
    Ok(best)
}

/// The language of the starter in `home`. If its program has been deleted, it is the `usual` one.
fn language_in(home: &Path, usual: Language) -> Option<Language> {
    let entries = fs::read_dir(home).ok()?.flatten().map(|entry| entry.path());
    if home
        .parent()
        .is_some_and(|parent| parent.ends_with("crates"))
    {
        return Some(Language::Rust);
    }
    let programs = entries.filter(|path| {
        path.extension()
            .is_some_and(|ending| ending != "h" && ending != "hpp")
    });
    Some(
        programs
            .sorted()
            .find_map(|path| Language::of(&path))
            .unwrap_or(usual),
    )
}

/// Says what was done, unless the file was as it should be.
fn restore(folder: &StudentFolder, file: &TextFile, lang: Lang) -> Result<Option<String>, Failure> {
    let path = folder.root.join(&file.path);
    let shown = from_here(&path);
    let mut said = text!("{shown} is restored.", "已恢复 {shown}。").render(lang);
    if path.exists() {
        let own = fs::read(&path).map_err(|error| disk::cannot_read(&path, error))?;
        if own == file.text.as_bytes() {
            return Ok(None);
        }
        let backup = disk::backup_path(&folder.own_files().join("backups").join(&file.path));
        fs::create_dir_all(backup.parent().unwrap_or(&backup))
            .and_then(|()| disk::write_new(&backup, &own))
            .map_err(|error| cannot_write(&backup, error))?;
        let backup = from_here(&backup);
        said += &text!(" Yours is kept as {backup}", "你写的内容已备份为 {backup}").render(lang);
    }
    fs::create_dir_all(path.parent().unwrap_or(&path))
        .and_then(|()| Ok(disk::draft(&path, file.text.as_bytes())?.persist(&path)?))
        .map_err(|error| cannot_write(&path, error))?;
    Ok(Some(said))
}
