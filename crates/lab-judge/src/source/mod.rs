//! A student's program as text: its language, its files, and the one that it starts in.

mod branches;
pub(crate) mod code;
mod companions;
mod find;
mod gather;
mod given;
pub(crate) mod layout;
mod linking;
mod outline;
mod results;
mod search;
mod shortcuts;
mod strays;

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use itertools::Itertools;
use sha2::{Digest, Sha256};

pub use find::{Found, find_programs, is_named_for};
pub use given::{Given, OpenHole};
pub use lab_course::Language;
pub use outline::Outline;
pub use search::{is_build_folder, is_handout, is_passed_over, name_as_text};
pub use shortcuts::LibraryUse;

/// One program.
#[derive(Debug, Clone)]
pub struct Source {
    /// The file or folder that it was read from.
    pub path: PathBuf,
    /// The folder that the files' names start from.
    root: PathBuf,
    /// The first is the one that it starts in.
    pub(crate) files: Vec<SourceFile>,
    /// The names of the copies and old versions that lay among them.
    pub(crate) strays: Vec<String>,
}

/// One file of a program.
#[derive(Debug, Clone, Hash)]
pub(crate) struct SourceFile {
    /// The path within the program's folder, with `/` on every platform.
    pub(crate) name: String,
    pub(crate) language: Language,
    /// With LF line ends and no byte-order mark, whatever the encoding was.
    pub(crate) text: String,
    pub(crate) was_gbk: bool,
}

impl Source {
    /// The language that the files' names show. One C++ file makes a program C++.
    pub fn language(&self) -> Language {
        let is_cpp = |file: &&SourceFile| file.language == Language::Cpp;
        let file = self.files.iter().find(is_cpp).unwrap_or(self.entry());
        file.language
    }

    /// The name and the text of each file.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (&*file.name, &*file.text))
    }

    /// The text of each file without its comments.
    pub fn texts_without_comments(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|it| it.syntax().without_comments())
    }

    /// Where the file of this `name` lies.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// A number for each file but the tests, sorted. No comment, spacing or name changes them.
    pub fn fingerprints(&self) -> Vec<u64> {
        let files = self.files.iter().filter(|file| !file.is_test());
        files.map(SourceFile::fingerprint).sorted().collect()
    }

    /// This crate with `text` as its module in the file `name`. `None` if it is no library.
    pub(crate) fn with_module(&self, name: &str, text: String) -> Option<Source> {
        let root = self.files.iter().find(|file| file.name == "src/lib.rs")?;
        let name = format!("src/{name}");
        let others = self.files.iter().filter(|file| file.name != name);
        let mut files = others.cloned().collect_vec();
        files.push(SourceFile {
            name,
            text,
            ..*root
        });
        Some(Source {
            files,
            ..self.clone()
        })
    }

    pub(crate) fn entry(&self) -> &SourceFile {
        &self.files[0]
    }

    /// A program of our own, from the names and texts of its files.
    pub(crate) fn of(language: Language, files: &[(&str, &str)]) -> Source {
        let file = |&(name, text): &(&str, &str)| SourceFile {
            name: name.to_owned(),
            language,
            text: text.to_owned(),
            was_gbk: false,
        };
        Source {
            path: PathBuf::new(),
            root: PathBuf::new(),
            files: files.iter().map(file).collect(),
            strays: Vec::new(),
        }
    }
}

/// Takes in all that can change a mark, and so not the place that it was read from.
impl Hash for Source {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.files.hash(hasher);
        self.strays.hash(hasher);
    }
}

impl SourceFile {
    /// The name without its folders and its extension.
    pub(crate) fn stem(&self) -> &str {
        code::stem(&self.name)
    }

    /// Each topic's `course/released.toml` stores these numbers, so the formula must not change.
    fn fingerprint(&self) -> u64 {
        let digest = Sha256::digest(code::without_spaces(&self.syntax().without_comments()));
        // Seven bytes, because an integer in TOML has only 63 bits.
        let bytes = digest.iter().take(7);
        bytes.fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    /// Whether it holds a crate's unit tests, which grading never compiles.
    fn is_test(&self) -> bool {
        self.name.starts_with("src/") && self.name.ends_with("tests.rs")
    }

    pub(crate) fn is_header(&self) -> bool {
        code::is_header(&self.name)
    }
}
