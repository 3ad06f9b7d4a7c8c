//! Reading problems from the disk, and adding them to the built-in topics.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_kit::text;
use walkdir::{DirEntry, WalkDir};

use super::ProblemFolder;
use crate::disk::{self, cannot_read};
use crate::{Contents, Exercise, Failure, Files, banks, composed};

const MOST_FILES: usize = 5000;
const LARGEST_FILE_MIB: u64 = 32;
const LARGEST_PROBLEM_MIB: u64 = 256;

/// The topics, to which the problems on the disk are added.
#[derive(Debug)]
pub struct Topics {
    /// Every topic that can be used: the built-in ones, and then the others.
    pub exercises: Vec<Exercise>,
    /// The folders and files that problems were read from.
    pub paths: Vec<PathBuf>,
}

impl Topics {
    /// The folder that holds the problems, beside `course.toml` or `lab.toml`.
    pub const FOLDER: &str = "problems";

    /// Starts with these `exercises`.
    pub fn new(exercises: Vec<Exercise>) -> Topics {
        Topics {
            exercises,
            paths: Vec::new(),
        }
    }

    /// Adds every problem in `folder`, if it exists. Outside a course, someone may keep their own
    /// programs in a folder of that name, so only our own layout is recognised there.
    pub fn add_all(&mut self, folder: &Path, is_in_course: bool) -> Result<(), Failure> {
        if !folder.is_dir() {
            return Ok(());
        }
        let entries = fs::read_dir(folder).and_then(|all| all.map_ok(|it| it.path()).try_collect());
        let paths: Vec<PathBuf> = entries.map_err(|error| cannot_read(folder, error))?;
        for path in paths.iter().sorted().filter(|path| !is_litter(path)) {
            let is_unfinished = path.join("README.md").exists();
            if has_our_layout(path) || is_in_course && (is_problem(path) || is_unfinished) {
                self.add(path);
            }
        }
        Ok(())
    }

    /// Adds the problem in the folder at `path`, or those in an FPS file, and returns their names.
    ///
    /// What cannot be read gives a topic that reports this when it is used. So it does not stop the
    /// work on other topics.
    pub fn add(&mut self, path: &Path) -> Vec<String> {
        self.paths.push(path.to_owned());
        let name = name_of(path);
        let read = match path.is_dir() {
            true => self.read(&name, path).map(|exercise| vec![exercise]),
            false => read_fps(&name, path),
        };
        let exercises = read.unwrap_or_else(|why| vec![Exercise::unreadable(&name, why)]);
        exercises
            .into_iter()
            .map(|exercise| self.put(exercise))
            .collect()
    }

    fn read(&self, name: &str, path: &Path) -> Result<Exercise, Failure> {
        let shown = path.display().to_string();
        let translation = banks::translate(read_files(path)?).map_err(|why| why.in_file(&shown))?;
        let has_only_cases = translation
            .contents
            .keys()
            .all(|it| it.starts_with("cases/"));
        let files = Files::new(&shown, translation.contents, translation.origins);
        let is_built_in = |it: &&Exercise| it.folder().is_none() && it.is_called(name);
        match self.exercises.iter().find(is_built_in) {
            Some(topic) if has_only_cases => {
                let mut topic = topic.clone();
                topic.extra_cases = Some(ProblemFolder::new(files)?.into());
                Ok(topic)
            }
            _ => Exercise::of_folder(name, files),
        }
    }

    /// Replaces the topic of the same name, or else adds one. Returns its name.
    fn put(&mut self, exercise: Exercise) -> String {
        // A copy of a built-in topic often keeps its title, and then hand-ins mean the copy.
        for other in self.exercises.iter_mut().filter(|it| it.folder().is_none()) {
            other.names.give_titles_to(&exercise.names);
        }
        let name = exercise.name().to_owned();
        match self.exercises.iter_mut().find(|it| it.name() == name) {
            Some(same) => *same = exercise,
            None => self.exercises.push(exercise),
        }
        name
    }
}

fn read_fps(name: &str, path: &Path) -> Result<Vec<Exercise>, Failure> {
    let (xml, shown) = (
        disk::read_at_most(path, LARGEST_PROBLEM_MIB)?,
        path.display().to_string(),
    );
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let items = banks::from_fps(stem, &xml).map_err(|why| why.in_file(&shown))?;
    let exercise = |(name, contents): (String, Result<Contents, Failure>)| {
        let files = |contents| Files::new(&format!("{shown}/{name}"), contents, Default::default());
        let files = contents.map(files).map_err(|why| why.in_file(&shown));
        let exercise = files.and_then(|files| Exercise::of_folder(&name, files));
        exercise.unwrap_or_else(|why| Exercise::unreadable(&name, why))
    };
    Ok(items.into_iter().map(exercise).collect())
}

fn has_our_layout(path: &Path) -> bool {
    path.join(ProblemFolder::SETTINGS).exists() || path.join("cases").is_dir()
}

/// Whether `path` is an FPS file, or a folder that has the settings or the cases of a problem.
pub fn is_problem(path: &Path) -> bool {
    if !path.is_dir() {
        return path.is_file()
            && path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("xml"));
    }
    let has_input = |folder: &Path| {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.any(|entry| entry.path().extension().is_some_and(|it| it == "in"))
    };
    let signs = ["problem.yaml", "config.yaml", "testdata"];
    has_our_layout(path) || signs.iter().any(|name| path.join(name).exists()) || has_input(path)
}

fn name_of(path: &Path) -> String {
    // The name of `.` appears only in its absolute path.
    let whole = path.canonicalize().unwrap_or_default();
    text_of(path.file_name().or(whole.file_name()).unwrap_or_default())
}

fn text_of(name: &std::ffi::OsStr) -> String {
    composed(&lab_kit::decode(name.as_encoded_bytes()))
}

/// What systems, editors and Git leave in a folder.
fn is_litter(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_hidden = name.starts_with('.') && name != ".timelimit";
    is_hidden || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&*name)
}

fn read_files(folder: &Path) -> Result<Contents, Failure> {
    // ICPC packages link to the files that several of their parts share.
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    let entries = entries.filter_entry(|entry| !is_litter(entry.path()));
    let entries = entries.filter_ok(|entry| entry.file_type().is_file());
    let entries: Vec<DirEntry> =
        (entries.take(MOST_FILES + 1).try_collect()).map_err(|error| cannot_read(folder, error))?;
    let size = |entry: &DirEntry| entry.metadata().map_or(0, |facts| facts.len());
    if entries.len() > MOST_FILES
        || entries.iter().map(size).sum::<u64>() > LARGEST_PROBLEM_MIB << 20
    {
        let why = Failure::from(text!(
            "a problem may have at most {MOST_FILES} files, of {LARGEST_PROBLEM_MIB} MiB in all",
            "每道题至多 {MOST_FILES} 个文件，总共不超过 {LARGEST_PROBLEM_MIB} MiB",
        ));
        return Err(why.in_file(&folder.display().to_string()));
    }
    let read = |entry: &DirEntry| {
        let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let bytes = disk::read_at_most(entry.path(), LARGEST_FILE_MIB)?;
        Ok((within.iter().map(text_of).join("/"), bytes))
    };
    entries.iter().map(read).collect()
}
