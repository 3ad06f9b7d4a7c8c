//! Finding the programs in a student's folder, and the topic that each is named for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Exercise;

use super::gather::{crate_root, read};
use super::search::{name_as_text, source_files};
use super::{Language, Source, SourceFile};

/// A program, or a folder of programs that cannot be told apart by their names.
#[derive(Debug, Clone)]
pub struct Found {
    /// What to give to [`Source::load`].
    pub path: PathBuf,
    /// The topic that it is named for.
    pub topic: Option<String>,
    /// The files there in which a program could start.
    pub starts: Vec<PathBuf>,
}

/// A file in which a program starts.
#[derive(PartialEq)]
struct Start<'a> {
    file: PathBuf,
    topic: Option<&'a str>,
}

struct Search<'a> {
    exercises: &'a [Exercise],
    root: &'a Path,
}

/// Every program in `folder`, whose own name is not looked at.
pub fn find_programs(exercises: &[Exercise], folder: &Path) -> Vec<Found> {
    let search = Search {
        exercises,
        root: folder,
    };
    let starts = search.starts();
    let mut all: Vec<Found> = Vec::new();
    for start in &starts {
        let (path, topic) = (
            search.extent(start, &starts),
            start.topic.map(str::to_owned),
        );
        match all
            .iter_mut()
            .find(|it| it.path == path && it.topic == topic)
        {
            Some(found) => found.starts.push(start.file.clone()),
            None => all.push(Found {
                path,
                topic,
                starts: vec![start.file.clone()],
            }),
        }
    }
    without_idle_starters(all, exercises)
}

/// Someone who has changed their language, or begun a file of their own, may still have a starter.
fn without_idle_starters(mut all: Vec<Found>, exercises: &[Exercise]) -> Vec<Found> {
    for exercise in exercises {
        let is_own = |found: &Found| found.topic.as_deref() == Some(exercise.name());
        let is_idle = |path: &Path| Source::load(path).is_ok_and(|it| it.is_starter_of(exercise));
        for found in all
            .iter_mut()
            .filter(|it| is_own(it) && it.starts.len() == 2)
        {
            if let Ok(start) = found
                .starts
                .iter()
                .filter(|start| !is_idle(start))
                .exactly_one()
            {
                found.path.clone_from(start);
                found.starts = vec![found.path.clone()];
            }
        }
        while all.iter().filter(|found| is_own(found)).count() > 1
            && let Some(idle) = all.iter().rposition(|it| is_own(it) && is_idle(&it.path))
        {
            all.remove(idle);
        }
    }
    all
}

/// Whether the name of the file or folder holds the name or title of this one among `all`.
pub fn is_named_for(exercise: &Exercise, all: &[Exercise], path: &Path) -> bool {
    let named = Exercise::all_named_in(all, &name_as_text(path.file_name().unwrap_or_default()));
    named.iter().any(|it| it.name() == exercise.name())
}

impl<'a> Search<'a> {
    fn starts(&self) -> Vec<Start<'a>> {
        let (mains, parts) = self.mains_and_parts();
        let mut starts = Vec::new();
        for file in mains {
            let topics = match self.topic_by_path(&file) {
                Some(topic) => vec![topic],
                None => self.topics_by_parts(&file, &parts),
            };
            let topics = topics.into_iter().map(Some).pad_using(1, |_| None);
            starts.extend(topics.map(|topic| Start {
                file: file.clone(),
                topic,
            }));
        }
        // A program that lacks its `main` is found too, so that a compiler comes to say why.
        for file in &parts {
            let topic = self.topic_by_path(file);
            if topic.is_some() && starts.iter().all(|start| start.topic != topic) {
                let file = file.clone();
                starts.push(Start { file, topic });
            }
        }
        if starts.is_empty() {
            let first = parts.into_iter().next();
            starts.extend(first.map(|file| Start { file, topic: None }));
        }
        starts
    }

    /// The source files but the headers: those that can be run, and the others.
    fn mains_and_parts(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let (mut mains, mut parts) = (Vec::new(), Vec::new());
        let (mut modules, mut imported) = (Vec::new(), HashSet::new());
        for entry in source_files(self.root, usize::MAX).flatten() {
            let path = entry.into_path();
            match read(self.root, &path) {
                Ok(file) if file.is_header() => {}
                Ok(file) if file.language == Language::Python => {
                    let syntax = file.syntax();
                    let names = syntax.imported_names().filter(|&it| it != file.stem());
                    imported.extend(names.map(str::to_owned));
                    if self.is_script(&file, &path) {
                        mains.push(path);
                    } else {
                        modules.push((file.stem().to_owned(), path));
                    }
                }
                Ok(file) if !file.has_main() => parts.push(path),
                // If it cannot be read, loading it will say so.
                _ => mains.push(path),
            }
        }
        // Any Python file can be run, so it counts only if it is no helper to something else.
        for (stem, path) in modules {
            if imported.contains(&stem) || stem == "__init__" {
                parts.push(path);
            } else {
                mains.push(path);
            }
        }
        (mains, parts)
    }

    /// Whether a Python file is meant to be run, even though another may import it.
    fn is_script(&self, file: &SourceFile, path: &Path) -> bool {
        self.topic_of(path).is_some() && file.mentions("__name__")
    }

    fn topic_of(&self, path: &Path) -> Option<&'a str> {
        let name = name_as_text(path.file_name()?);
        Exercise::named_in(self.exercises, &name).map(Exercise::name)
    }

    /// The innermost name decides.
    fn topic_by_path(&self, file: &Path) -> Option<&'a str> {
        self.ancestors(file).find_map(|path| self.topic_of(path))
    }

    /// A `main.c` may only serve a file that has the topic's name.
    fn topics_by_parts(&self, main: &Path, parts: &[PathBuf]) -> Vec<&'a str> {
        let Ok(source) = Source::load(main) else {
            return Vec::new();
        };
        let used = source.files.iter().map(|file| source.path_of(&file.name));
        let used = used.collect_vec();
        let is_used = |part: &&PathBuf| {
            let name = name_as_text(part.file_name().unwrap_or_default());
            used.contains(&part.with_file_name(name))
        };
        let parts = parts.iter().filter(is_used);
        parts
            .filter_map(|part| self.topic_of(part))
            .unique()
            .collect()
    }

    /// The file or folder that holds the whole of the program, and no program of another topic.
    fn extent(&self, start: &Start, all: &[Start]) -> PathBuf {
        let inside = |folder| all.iter().filter(move |it| it.file.starts_with(folder));
        let mut own_crates = (all.iter().filter(|it| it.topic == start.topic))
            .filter_map(|it| crate_root(&it.file).filter(|root| root.starts_with(self.root)));
        let is_in = |root: &&Path| start.file.starts_with(root);
        let extent = own_crates.find(is_in).or_else(|| match start.topic {
            Some(_) => (self.ancestors(&start.file))
                .filter(|path| self.topic_of(path) == start.topic)
                .filter(|&path| inside(path).all(|it| it.topic == start.topic))
                .last(),
            None => (self.ancestors(&start.file))
                .take_while(|&path| inside(path).all(|it| it == start))
                .last(),
        });
        extent.unwrap_or(&start.file).to_owned()
    }

    /// `file` and the folders round it, from the inside out, as far as just below the root.
    fn ancestors<'b>(&'b self, file: &'b Path) -> impl Iterator<Item = &'b Path> {
        file.ancestors().take_while(|&path| path != self.root)
    }
}
