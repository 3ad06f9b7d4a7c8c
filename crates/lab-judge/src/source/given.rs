//! Telling what a student wrote from what they were given.

use std::path::Path;

use lab_course::{Exercise, Failure, TextFile, flattened};
use lab_kit::Lang;
use lab_syntax::Token;
use serde::{Deserialize, Serialize};

use super::{Language, Source, SourceFile};
use crate::regex;

/// The code that comes with one topic.
#[derive(Debug)]
pub struct Given {
    /// The fingerprints of each starter, including those of earlier releases.
    starters: Vec<Vec<u64>>,
    /// The fingerprints of the solutions of earlier releases.
    earlier_solutions: Vec<u64>,
    /// The starters and the solutions.
    pub(super) sources: Vec<Source>,
}

/// A function of a Rust starter that has not been written yet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenHole {
    /// Counted from 1.
    pub number: usize,
    /// The file's path within the crate.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl Given {
    /// The starters in every language. The students' edition has no more than these.
    pub fn starters_of(exercise: &Exercise) -> Result<Given, Failure> {
        Given::starters_in(&Language::ALL, exercise)
    }

    fn starters_in(languages: &[Language], exercise: &Exercise) -> Result<Given, Failure> {
        let (mut sources, released) = (Vec::new(), exercise.released_starters()?);
        for &language in languages {
            // The English and the Chinese starter differ only in their comments and tests.
            let files = exercise.starter_sources(language, Lang::En, 0)?;
            sources.push(from_files(&files));
            if exercise.has_holes_in(language) {
                // This is what `reset` writes into a folder from the first release.
                sources.push(from_files(&flattened(files)));
            }
        }
        let current = sources.iter().map(Source::fingerprints);
        let earlier = released.iter().map(|it| it.untouched.clone());
        let skeletons = released.iter().flat_map(|it| &it.skeletons);
        let earlier = earlier.chain(skeletons.map(|&file| vec![file]));
        Ok(Given {
            starters: current.chain(earlier).collect(),
            earlier_solutions: released.into_iter().flat_map(|it| it.solved).collect(),
            sources,
        })
    }

    /// The starters, and the solutions.
    pub fn of(exercise: &Exercise) -> Result<Given, Failure> {
        let mut given = Given::starters_of(exercise)?;
        let solved = exercise.starter_sources(Language::Rust, Lang::En, usize::MAX)?;
        let solutions = exercise.solutions()?.into_iter().chain([solved]);
        given
            .sources
            .extend(solutions.map(|files| from_files(&files)));
        Ok(given)
    }

    /// Whether `source` is a starter with nothing written in it but comments.
    pub fn is_starter(&self, source: &Source) -> bool {
        // After `reset`, its files may come from the starters of different releases.
        let (own, given) = (source.fingerprints(), self.starters.concat());
        let is_whole = |starter: &Vec<u64>| {
            starter.len() == own.len() && own.iter().any(|file| starter.contains(file))
        };
        own.iter().all(|file| given.contains(file)) && self.starters.iter().any(is_whole)
    }

    /// The fingerprint of every file that is given, solved or not.
    pub fn fingerprints(&self) -> Vec<u64> {
        let current = self.sources.iter().flat_map(Source::fingerprints);
        let stored = self
            .starters
            .iter()
            .flatten()
            .chain(&self.earlier_solutions);
        current.chain(stored.copied()).collect()
    }

    /// The name and text of each file of `source` that is not just as a starter has it.
    pub fn own_files<'a>(&'a self, source: &'a Source) -> impl Iterator<Item = (&'a str, &'a str)> {
        let is_own = |file: &&SourceFile| {
            let own = file.fingerprint();
            !self.starters.iter().flatten().any(|&given| given == own)
        };
        let files = source
            .files
            .iter()
            .filter(|file| !file.is_test())
            .filter(is_own);
        files.map(|file| (&*file.name, &*file.text))
    }
}

impl Source {
    /// The argument with which a skeleton runs its menu in place of the graded program.
    pub const PLAY: &str = "play";

    /// Whether it looks for the argument [`Source::PLAY`], and the menu behind that has been written.
    pub fn has_own_play(&self) -> bool {
        let looks_for_it = regex!(r#"\barg[sv]\b.*["']play["']"#);
        let is_unwritten = |file: &SourceFile| {
            let syntax = file.syntax();
            let menus = syntax.functions().filter(|it| it.name == Source::PLAY);
            let mut tokens = menus.flat_map(|it| syntax.tokens_in(it.range.clone()));
            tokens.any(|it| it.text() == "\"TODO\"")
        };
        let has_test = |file: &SourceFile| looks_for_it.is_match(&file.syntax().without_comments());
        self.files.iter().any(has_test) && !self.files.iter().any(is_unwritten)
    }

    /// The reference solution of `exercise`, without its tests and what the grader needs.
    pub fn reference(exercise: &Exercise) -> Result<Source, Failure> {
        let mut files = exercise.sources()?;
        for file in &mut files {
            file.path.drain(..file.path.find("src/").unwrap_or(0));
        }
        // So that its outline shows each of the extras by name.
        Ok(from_files(&flattened(files)))
    }

    /// As [`Given::is_starter`], for when it is asked only once.
    pub fn is_starter_of(&self, exercise: &Exercise) -> bool {
        Given::starters_in(&[self.language()], exercise).is_ok_and(|it| it.is_starter(self))
    }

    /// The holes that still have their `todo!`, the lowest number first.
    pub fn open_holes(&self) -> Vec<OpenHole> {
        let mut holes = Vec::new();
        let may_have_holes =
            |file: &&SourceFile| file.language == Language::Rust && file.text.contains("todo");
        for file in self.files.iter().filter(may_have_holes) {
            for todo in file.syntax().find(&["todo", "!", "("]) {
                holes.extend(hole_number(todo).map(|number| OpenHole {
                    number,
                    file: file.name.clone(),
                    line: todo.line(),
                }));
            }
        }
        holes.sort_by_key(|hole| hole.number);
        holes
    }
}

/// The number in `todo!("hole 3: push")`, given its first token.
fn hole_number(todo: Token<'_>) -> Option<usize> {
    let message = todo.following().nth(2)?.text();
    let (number, _name) = message.strip_prefix("\"hole ")?.split_once(':')?;
    number.parse().ok()
}

fn from_files(files: &[TextFile]) -> Source {
    let language = files
        .first()
        .and_then(|it| Language::of(Path::new(&it.path)));
    // A student's file loses its byte-order mark when it is read, so a starter must too.
    let files: Vec<_> = (files.iter())
        .map(|it| (&*it.path, it.text.trim_start_matches('\u{FEFF}')))
        .collect();
    Source::of(language.unwrap_or(Language::Rust), &files)
}
