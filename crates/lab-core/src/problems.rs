//! Finding the instructor's own problems, and trying one out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use lab_course::{CourseSettings, Failure, Lab, Limits, Topics, is_problem};
use lab_judge::{Builder, Exam, Problem};
use lab_kit::{Lang, text};

use crate::Installation;
use crate::paths::{from_here, is_same, whole_path};
use crate::student::find_work;

/// The places that a command mentions, and where it may therefore find problems.
#[derive(Debug, Default)]
pub struct ProblemSources<'a> {
    /// The instructor's settings, if the command names them. Otherwise they are looked for in the
    /// working folder and above it.
    pub course_file: Option<&'a Path>,
    /// A path that the command works on. It may lie in a student's folder.
    pub path: Option<&'a Path>,
    /// The topics that the command names. Each is a name, a title, or the path of a problem.
    pub topics: Vec<&'a str>,
    /// Whether the user has asked that no program be confined.
    pub is_unconfined: bool,
}

impl Installation {
    /// Adds the problems of all the `sources`. Returns the names of the topics that they name.
    pub fn add_problems(&mut self, sources: &ProblemSources) -> Result<Vec<String>, Failure> {
        let mut topics = Topics::new(self.exercises());
        let course = sources.course_file.map(Path::to_owned);
        let course = course.or(settings_around(Path::new(".")));
        let course = course.unwrap_or(PathBuf::from(CourseSettings::FILE));
        // The instructor's problems come last, so that they replace a student's copies.
        let own = sources.path.and_then(settings_around);
        let settings = own
            .into_iter()
            .chain([course])
            .unique_by(|it| whole_path(it));
        let settings = settings.collect_vec();
        for file in &settings {
            let is_named = sources.course_file == Some(file);
            let is_course = (is_named || file.is_file()) && !file.ends_with(Lab::FILE);
            topics.add_all(&file.with_file_name(Topics::FOLDER), is_course)?;
        }
        let named = sources
            .topics
            .iter()
            .map(|word| names_for(word, &mut topics));
        let named: Vec<String> = named.flatten_ok().try_collect()?;

        // A fault in the settings is reported by the command that reads them.
        let limits = settings
            .iter()
            .rev()
            .find_map(|file| limits_in(file, &topics).ok());
        self.problem_paths.extend(topics.paths);
        let mut build_settings = self.build_settings(limits.unwrap_or(Limits::USUAL));
        build_settings.is_confined &= !sources.is_unconfined;
        let builder = Arc::new(Builder::new(build_settings));

        let mut earlier = self.problems.drain(..).collect_vec().into_iter();
        for exercise in topics.exercises {
            self.problems.push(match earlier.next() {
                Some(problem) if exercise.folder().is_none() => Problem {
                    exercise,
                    ..problem
                },
                _ => Problem::in_folder(exercise, &builder),
            });
        }
        Ok(named.into_iter().unique().collect())
    }

    /// Whether `path` holds a problem, and not a student's work.
    pub fn is_problem_at(&self, path: &Path) -> bool {
        self.problem_paths.iter().any(|own| is_same(own, path))
            || is_problem(path) && find_work(self, path, &[]).is_err()
    }

    /// Makes the exam of each of these problems, which finds any fault that a problem has.
    pub fn try_problems(&self, names: &[String], seed: u64) -> Vec<Result<Exam, Failure>> {
        let problems = self.chosen(names.iter().map(String::as_str)).into_iter();
        problems
            .map(|it| Exam::new(it, seed, CourseSettings::USUAL_CREDIT))
            .collect()
    }
}

/// The nearest `lab.toml` or `course.toml` in `path` or a folder above it.
fn settings_around(path: &Path) -> Option<PathBuf> {
    let whole = whole_path(path);
    let places = whole
        .ancestors()
        .cartesian_product([CourseSettings::FILE, Lab::FILE]);
    let mut files = places.map(|(folder, name)| folder.join(name));
    files
        .find(|file| file.is_file())
        .map(|file| from_here(&file))
}

fn limits_in(settings: &Path, topics: &Topics) -> Result<Limits, Failure> {
    Ok(match settings.ends_with(Lab::FILE) {
        true => {
            Lab::load(settings, &topics.exercises, Lang::En)?
                .course
                .limits
        }
        false => CourseSettings::load(settings, &topics.exercises, Lang::En)?.limits,
    })
}

/// The topic that is called `word`, or else those at that path.
fn names_for(word: &str, topics: &mut Topics) -> Result<Vec<String>, Failure> {
    let is_path = word.contains(['/', '\\']) && Path::new(word).exists();
    if let Some(exercise) = topics
        .exercises
        .iter()
        .find(|it| it.is_called(word) && !is_path)
    {
        return Ok(vec![exercise.name().to_owned()]);
    }
    let path = Path::new(word);
    if path.is_dir() || is_problem(path) || topics.paths.iter().any(|it| is_same(it, path)) {
        return Ok(topics.add(path));
    }
    let names = topics.exercises.iter().map(|it| it.name());
    let names = match names.clone().filter(|name| name.contains(word)).join(" ") {
        similar if similar.is_empty() => names.collect_vec().join(" "),
        similar => similar,
    };
    Err(Failure::from(text!(
        "“{word}” is neither a topic nor a problem's folder; did you mean one of these? {names}",
        "“{word}”既不是题名，也不是题目所在的文件夹；是否想写下列之一？{names}",
    )))
}
