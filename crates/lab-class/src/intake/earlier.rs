//! Reads the programs of earlier years, which are compared with the class's and never run.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::disk::{self, cannot_read};
use lab_course::{CourseSettings, Exercise, Failure, Language, TextFile};
use lab_judge::{Source, find_programs};
use lab_kit::text;
use lab_similar::Program;
use rayon::prelude::*;

use super::{Class, HandIn};
use crate::read_sources;

/// A program from outside the class.
#[derive(Debug)]
pub struct OutsideProgram {
    /// `None` if no name says which topic it is for. It is then compared with every topic.
    pub(crate) topic: Option<String>,
    /// Its path, as the instructor is shown it.
    pub(crate) source: String,
    pub(crate) files: Vec<TextFile>,
    pub(crate) program: Program,
}

impl OutsideProgram {
    pub(crate) fn new(topic: Option<String>, source: String, files: Vec<TextFile>) -> Self {
        OutsideProgram {
            program: Program::read(&files),
            topic,
            source,
            files,
        }
    }

    /// The programs of the course's earlier years. Fails if one of its paths has none.
    pub fn of_earlier_years(
        course: &CourseSettings,
        exercises: &[Exercise],
        is_confined: bool,
    ) -> Result<Vec<OutsideProgram>, Failure> {
        let mut all = Vec::new();
        for path in &course.earlier {
            let year = Year {
                path,
                name: disk::with_slashes(path.strip_prefix(".").unwrap_or(path)),
                exercises,
                is_confined,
            };
            let programs = year.programs(course)?;
            if programs.is_empty() {
                let name = year.name;
                return Err(Failure::from(text!(
                    "{name} is given as an earlier year, but has no programs",
                    "{name} 被指定为往届作业，但其中没有源程序",
                )));
            }
            all.extend(programs);
        }
        Ok(all)
    }
}

struct Year<'a> {
    path: &'a Path,
    name: String,
    exercises: &'a [Exercise],
    is_confined: bool,
}

impl Year<'_> {
    fn programs(&self, course: &CourseSettings) -> Result<Vec<OutsideProgram>, Failure> {
        if self.path.join("grades.json").is_file() && self.path.join("sources").is_dir() {
            return self.in_results();
        }
        if self.path.is_file() && Language::of(self.path).is_some() {
            let files = files_of(&Source::load(self.path)?);
            return Ok(vec![OutsideProgram::new(None, self.name.clone(), files)]);
        }
        // This year's names for the uploads say nothing about that year's.
        let mut course = course.clone();
        course.rename.clear();
        course.name_pattern = None;
        let download = [self.path.to_owned()];
        let class = Class::gather(&download, &[], None, &course, self.exercises)?;
        let nameless = class.unmatched.iter().filter_map(|it| it.hand_in.as_ref());
        let hand_ins = class.hand_ins.iter().chain(nameless).collect_vec();
        let each = hand_ins
            .par_iter()
            .map(|hand_in| self.in_hand_in(&class, hand_in));
        let each: Vec<_> = each.collect::<Result<_, _>>()?;
        Ok(each.into_iter().flatten().collect())
    }

    /// The results of `grade` have each program in `sources/TOPIC/STUDENT`.
    fn in_results(&self) -> Result<Vec<OutsideProgram>, Failure> {
        let mut folders = Vec::new();
        for topic_folder in folders_in(&self.path.join("sources"))? {
            let mut names = self.exercises.iter().map(Exercise::name);
            let topic = names.find(|name| topic_folder.ends_with(name));
            folders.extend(folders_in(&topic_folder)?.into_iter().map(|it| (topic, it)));
        }
        let read = |(topic, folder): (Option<&str>, PathBuf)| {
            let source = self.shown(&folder, self.path);
            OutsideProgram::new(topic.map(str::to_owned), source, read_sources(&folder))
        };
        Ok(folders.into_par_iter().map(read).collect())
    }

    /// What cannot be unpacked or read is passed over, since nobody can hand it in again.
    fn in_hand_in(&self, class: &Class, hand_in: &HandIn) -> Result<Vec<OutsideProgram>, Failure> {
        // Two levels deep, because a program may include files from one level above its own.
        let scratch = disk::scratch()?;
        let folder = scratch.path().join("uploads");
        let _ = class.unpack(hand_in, &folder, self.is_confined);
        let mut programs = Vec::new();
        for found in find_programs(self.exercises, &folder) {
            let paths = match found.starts.len() {
                1 => vec![found.path],
                _ => found.starts,
            };
            for path in paths {
                let Ok(source) = Source::load(&path) else {
                    continue;
                };
                let within = disk::with_slashes(path.strip_prefix(&folder).unwrap_or(&path));
                let topic = found.topic.clone().or(hand_in.topic_of_upload(&within));
                let shown = self.shown(&path, &folder);
                programs.push(OutsideProgram::new(topic, shown, files_of(&source)));
            }
        }
        Ok(programs)
    }

    fn shown(&self, path: &Path, root: &Path) -> String {
        let within = disk::with_slashes(path.strip_prefix(root).unwrap_or(path));
        format!("{}/{within}", self.name.trim_end_matches('/'))
    }
}

fn folders_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = fs::read_dir(folder).map_err(|error| cannot_read(folder, error))?;
    let paths = entries.flatten().map(|entry| entry.path());
    Ok(paths.filter(|path| path.is_dir()).sorted().collect())
}

fn files_of(source: &Source) -> Vec<TextFile> {
    let file = |(path, text): (&str, &str)| TextFile {
        path: path.to_owned(),
        text: text.to_owned(),
    };
    source.texts().map(file).collect()
}
