//! Reading problems from the disk, and adding them to the built-in topics.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{ProblemFolder, read};
use crate::banks::{self, Content, Found};
use crate::disk::{self, cannot_read};
use crate::{Contents, Exercise, Failure, Files, Lab};

/// A shorter one, such as `2`, would be found in the names of unrelated hand-ins.
const SHORTEST_OWN_NAME: usize = 4;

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
        let paths = paths.iter().filter(|it| !read::is_litter(&name_of(it)));
        for path in paths.sorted() {
            let unpacked = [path.with_extension(""), path.with_extension("xml")];
            if is_file_of(path, "zip") && unpacked.iter().any(|it| it.exists()) {
                // The unpacked files may have been changed, so they are the ones to use.
                self.paths.push(path.clone());
            } else if has_our_layout(path) || is_in_course && may_hold_problems(path) {
                self.add(path);
            }
        }
        Ok(())
    }

    /// Adds the problems in the folder, zip or FPS file at `path`, and returns their names.
    ///
    /// What cannot be read gives a topic that reports this when it is used. So it does not stop the
    /// work on other topics.
    pub fn add(&mut self, path: &Path) -> Vec<String> {
        self.paths.push(path.to_owned());
        let name = match path.is_dir() {
            true => name_of(path),
            false => read::text_of(path.file_stem().unwrap_or_default()),
        };
        let exercises = self.read_all(&name, path);
        let exercises = exercises.unwrap_or_else(|why| vec![Exercise::unreadable(&name, why)]);
        exercises
            .into_iter()
            .map(|exercise| self.put(exercise))
            .collect()
    }

    fn read_all(&self, name: &str, path: &Path) -> Result<Vec<Exercise>, Failure> {
        let found = if path.is_dir() {
            banks::split(read::folder(path)?)
        } else if is_file_of(path, "zip") {
            banks::split(read::zip(path)?)
        } else {
            let xml = disk::read_at_most(path, read::LARGEST_PROBLEM_MIB)?;
            vec![Found::whole(Content::Fps(xml))]
        };
        // A judge has one copy of this header for all its checkers.
        let testlib = path.with_file_name(banks::TESTLIB);
        let testlib = disk::read_if_there(&testlib).map_err(|it| cannot_read(&testlib, it))?;

        let mut exercises = Vec::new();
        for one in found {
            let shown = format!("{}{}", path.display(), one.path);
            let labels = one.labels.iter().map(String::as_str);
            let name = [name].into_iter().chain(labels).join("-");
            let read = match one.content {
                Content::Fps(xml) => read_fps(&name, &shown, &xml, testlib.as_deref()),
                Content::Folder(contents) => {
                    let exercise = self.read_one(&name, &shown, contents, testlib.as_deref());
                    exercise.map(|mut exercise| {
                        // Students know a problem by its number in the judge, such as 1001.
                        let own = one.labels.last().filter(|it| it.len() >= SHORTEST_OWN_NAME);
                        exercise.names.add(own.cloned().as_slice());
                        vec![exercise]
                    })
                }
            };
            exercises.extend(read.unwrap_or_else(|why| vec![Exercise::unreadable(&name, why)]));
        }
        Ok(exercises)
    }

    fn read_one(
        &self,
        name: &str,
        shown: &str,
        contents: Contents,
        testlib: Option<&[u8]>,
    ) -> Result<Exercise, Failure> {
        let translation = banks::translate(contents, testlib).map_err(|why| why.in_file(shown))?;
        let mut paths = translation.contents.keys();
        let has_only_cases = paths.all(|it| it.starts_with("cases/"));
        let files = Files::new(shown, translation.contents, translation.origins);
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

fn read_fps(
    name: &str,
    shown: &str,
    xml: &[u8],
    testlib: Option<&[u8]>,
) -> Result<Vec<Exercise>, Failure> {
    let items = banks::from_fps(name, xml, testlib).map_err(|why| why.in_file(shown))?;
    let exercise = |(name, contents): (String, Result<Contents, Failure>)| {
        let files = |contents| Files::new(&format!("{shown}/{name}"), contents, Default::default());
        let files = contents.map(files).map_err(|why| why.in_file(shown));
        let exercise = files.and_then(|files| Exercise::of_folder(&name, files));
        exercise.unwrap_or_else(|why| Exercise::unreadable(&name, why))
    };
    Ok(items.into_iter().map(exercise).collect())
}

fn has_our_layout(path: &Path) -> bool {
    path.join(ProblemFolder::SETTINGS).exists() || path.join("cases").is_dir()
}

/// Whether `path` is an FPS file, or a folder or zip that has the settings or cases of a problem.
pub fn is_problem(path: &Path) -> bool {
    let is_sign = |name: &str| {
        let signs = ["problem.yaml", "config.yaml", "testdata"];
        signs.contains(&name) || name.ends_with(".in") || name.ends_with(".IN")
    };
    if is_file_of(path, "zip") {
        let names = read::names_in_zip(path);
        let mut parts = names.iter().flat_map(|it| it.split('/'));
        let is_students = parts.clone().contains(&Lab::FILE);
        return !is_students && parts.any(|it| is_sign(it) || it.ends_with(".xml"));
    }
    is_file_of(path, "xml")
        || has_our_layout(path)
        || entries(path).any(|it| is_sign(&name_of(&it)))
}

/// Whether this entry of a course's `problems/` is a problem, an unfinished one, or a bank of them.
fn may_hold_problems(path: &Path) -> bool {
    let is_one = |it: PathBuf| !is_file_of(&it, "zip") && is_problem(&it);
    is_problem(path)
        || is_file_of(path, "zip")
        || path.join("README.md").exists()
        || entries(path).any(|it| is_one(it.clone()) || entries(&it).any(is_one))
}

/// What is in `folder`. A file has nothing.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.map(|entry| entry.path())
}

fn is_file_of(path: &Path, extension: &str) -> bool {
    let own = path.extension().unwrap_or_default();
    own.eq_ignore_ascii_case(extension) && path.is_file()
}

fn name_of(path: &Path) -> String {
    // The name of `.` appears only in its absolute path.
    let of_whole = || Some(read::text_of(path.canonicalize().ok()?.file_name()?));
    let own = path.file_name().map(read::text_of);
    own.or_else(of_whole).unwrap_or_default()
}
