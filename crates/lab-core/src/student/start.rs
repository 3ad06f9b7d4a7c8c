//! Making a student's folder, or adding topics to one.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use itertools::Itertools;
use lab_course::disk::{self, cannot_write};
use lab_course::{
    Contents, CourseSettings, Exercise, Failure, Lab, Language, Limits, TextFile, Topics,
};
use lab_judge::Builder;
use lab_kit::{Lang, text};

use super::handout::{HandedOut, hand_out, report_files};
use crate::Installation;

/// What to put in which folder.
#[derive(Debug)]
pub struct StartRequest<'a> {
    /// The folder. Nothing in it is ever overwritten.
    pub root: &'a Path,
    /// The topics' names. If empty, the course's topics are used, or else all topics.
    pub topics: Vec<&'a str>,
    /// By default it is the folder's language, or else Rust.
    pub language: Option<Language>,
    /// The instructor's `course.toml`.
    pub course_file: Option<&'a Path>,
    /// The language of the assignments and comments.
    pub lang: Lang,
}

/// What is in the folder now.
#[derive(Debug)]
pub struct Started {
    /// In the order of the lessons.
    pub topics: Vec<StartedTopic>,
    /// The instructor's problems that were new to the folder.
    pub handed_out: Vec<HandedOut>,
    /// Whether the folder already had a `lab.toml`, which was left unchanged.
    pub had_settings: bool,
}

/// A topic that was asked for.
#[derive(Debug)]
pub struct StartedTopic {
    /// The topic.
    pub exercise: Exercise,
    /// Its folder, within the student's.
    pub folder: String,
    /// Whether the topic was added just now.
    pub is_new: bool,
}

/// What was needed to make a folder work offline.
#[derive(Debug, Clone, Copy)]
pub enum Vendored {
    /// Nothing, since only Rust needs libraries.
    NotNeeded,
    /// Nothing, since the libraries were already there.
    AlreadyThere,
    /// This many libraries were copied in.
    Added(usize),
}

/// Writes whatever is missing from the folder.
pub fn start(cardlab: &Installation, request: &StartRequest) -> Result<Started, Failure> {
    let (root, lang, exercises) = (request.root, request.lang, cardlab.exercises());
    let lab_file = root.join(Lab::FILE);
    let lab = lab_file
        .exists()
        .then(|| Lab::load(&lab_file, &exercises, lang));
    let lab = lab.transpose()?;
    let language = request.language.or(lab.as_ref().map(|lab| lab.language));
    let language = language.unwrap_or(Language::Rust);
    let course = match (request.course_file, &lab) {
        (Some(path), _) => CourseSettings::load(path, &exercises, lang)?,
        (None, Some(lab)) => lab.course.clone(),
        (None, None) => CourseSettings::usual(lang),
    };
    check_root(cardlab, root, language)?;

    let of_course = course.topics.iter().map(|(name, _)| name.as_str());
    let mut names = request.topics.clone();
    if names.is_empty() {
        names.extend(of_course.clone());
    }
    // `lab.toml` lists all the course's topics, so the folder must know each of them.
    let known = cardlab.chosen(names.iter().copied().chain(of_course));
    // An existing `lab.toml` is kept, and it would not name these files.
    let for_report = match lab {
        None => report_files(&course.report)?,
        Some(_) => Vec::new(),
    };
    let handed_out = hand_out(root, known, &course)?;
    for (name, bytes) in &for_report {
        write_if_missing(root, name, bytes)?;
    }

    let mut shared = Lab::first_files(language, &course, lang).to_vec();
    if language == Language::Rust {
        shared.extend(lab_course::rust_workspace(cardlab.workspace)?);
    }
    shared.extend(course.report.first_notes(lang));
    write_missing(root, &shared)?;

    let chosen = exercises
        .into_iter()
        .filter(|it| names.is_empty() || names.contains(&it.name()));
    let mut topics = Vec::new();
    for exercise in chosen.sorted_by_key(Exercise::lesson) {
        let folder = exercise.starter_folder(language);
        let is_new = add_topic(&root.join(&folder), &exercise, language, lang)?;
        write_missing(&root.join(&folder), &[exercise.first_notes(lang)?])?;
        topics.push(StartedTopic {
            exercise,
            folder,
            is_new,
        });
    }
    Ok(Started {
        topics,
        handed_out,
        had_settings: lab.is_some(),
    })
}

/// Copies the libraries that Rust needs into the folder at `root`.
pub fn vendor(cardlab: &Installation, root: &Path) -> Result<Vendored, Failure> {
    if !has_our_workspace(root) {
        return Ok(Vendored::NotNeeded);
    }
    let builder = Builder::new(cardlab.build_settings(Limits::USUAL));
    Ok((builder.vendor(root)?).map_or(Vendored::AlreadyThere, Vendored::Added))
}

fn has_our_workspace(root: &Path) -> bool {
    root.join("lib/lab-kit").is_dir()
}

fn check_root(cardlab: &Installation, root: &Path, language: Language) -> Result<(), Failure> {
    let shown = root.display();
    if root.is_file() {
        return Err(text!(
            "{shown} is a file, and not a folder",
            "{shown} 是文件，而不是文件夹"
        )
        .into());
    }
    // The folder is the first argument, and users easily forget it.
    if !root.exists()
        && cardlab
            .exercises()
            .iter()
            .any(|it| it.is_called(&root.to_string_lossy()))
    {
        let program = cardlab.command;
        return Err(Failure::from(text!(
            "{shown} is an exercise; name a folder first, as in `{program} start my-lab {shown}`",
            "{shown} 是题名；请先写文件夹名，例如“{program} start my-lab {shown}”",
        )));
    }
    // The handouts would go where the instructor's own problems are.
    if root.join(CourseSettings::FILE).exists() && root.join(Topics::FOLDER).exists() {
        return Err(Failure::from(text!(
            "{shown} holds the course's solutions and secret cases; name a new folder for the students",
            "{shown} 中有本课程的参考程序和保密的测试用例，请为学生另建一个文件夹",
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
    (files.iter()).try_for_each(|file| write_if_missing(root, &file.path, file.text.as_bytes()))
}

fn write_if_missing(root: &Path, name: &str, bytes: &[u8]) -> Result<(), Failure> {
    let path = root.join(name);
    let written = fs::create_dir_all(path.parent().unwrap_or(root))
        .and_then(|()| disk::write_new(&path, bytes));
    match written {
        Err(error) if !(error.kind() == ErrorKind::AlreadyExists && path.exists()) => {
            Err(cannot_write(&path, error))
        }
        _ => Ok(()),
    }
}

/// Returns whether the topic was new. No code is added to an existing topic, since a file that
/// seems missing may have been renamed.
fn add_topic(
    folder: &Path,
    exercise: &Exercise,
    language: Language,
    lang: Lang,
) -> Result<bool, Failure> {
    if folder.exists() {
        return Ok(false);
    }
    let starter = exercise.starter(language, lang)?.into_iter();
    let mut files: Contents = starter.map(TextFile::into_entry).collect();
    if let Some(problem) = exercise.folder() {
        let pictures = problem.pictures()?.into_iter();
        files.extend(pictures.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())));
        // A program that is run by hand looks for its data files beside it. One that is source
        // code would be taken for a part of the program.
        for (path, bytes) in problem.data_files().given {
            if Language::of(Path::new(&path)).is_none() {
                files.entry(path).or_insert_with(|| bytes.to_vec());
            }
        }
    }
    disk::write_folder(folder, &files).map(|()| true)
}
