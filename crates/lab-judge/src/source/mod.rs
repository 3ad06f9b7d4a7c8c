//! A student's program as text: its language, its files, and the one that it starts in.

pub(crate) mod code;
mod find;
mod gather;
mod search;
mod shortcuts;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use lab_course::TextFile;
use serde::{Deserialize, Serialize};

pub use find::{Found, find_programs, is_named_for};
pub use search::{is_passed_over, name_as_text};
pub use shortcuts::LibraryUse;

/// A language that can be graded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    /// The extensions of source files. A header counts as C.
    pub const ENDINGS: [(&str, Language); 9] = [
        ("c", Language::C),
        ("h", Language::C),
        ("hpp", Language::C),
        ("cpp", Language::Cpp),
        ("cc", Language::Cpp),
        ("cxx", Language::Cpp),
        ("java", Language::Java),
        ("py", Language::Python),
        ("rs", Language::Rust),
    ];

    /// The name that people know it by.
    pub fn name(self) -> &'static str {
        match self {
            Language::C => "C",
            Language::Cpp => "C++",
            Language::Java => "Java",
            Language::Python => "Python",
            Language::Rust => "Rust",
        }
    }

    /// The language of a file, by its extension.
    pub fn of(path: &Path) -> Option<Language> {
        let own = path.extension()?;
        let mut known = Language::ENDINGS.into_iter();
        known.find_map(|(ending, language)| own.eq_ignore_ascii_case(ending).then_some(language))
    }

    pub(crate) fn is_c_or_cpp(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }

    /// Whether files of the two languages can make up one program.
    fn goes_with(self, other: Language) -> bool {
        self == other || (self.is_c_or_cpp() && other.is_c_or_cpp())
    }
}

/// One program.
#[derive(Debug, Clone)]
pub struct Source {
    /// The file or folder that it was read from.
    pub path: PathBuf,
    /// The first is the one that it starts in.
    pub(crate) files: Vec<SourceFile>,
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

    /// A number for each file, sorted. No comment, spacing or file name changes them.
    pub fn fingerprints(&self) -> Vec<u64> {
        let fingerprint = |file: &SourceFile| {
            let mut hasher = DefaultHasher::new();
            code::without_spaces(&file.without_comments()).hash(&mut hasher);
            hasher.finish()
        };
        let mut all: Vec<u64> = self.files.iter().map(fingerprint).collect();
        all.sort_unstable();
        all
    }

    /// A solution that comes with a topic, to compare others with.
    pub fn given(files: &[TextFile]) -> Source {
        let language = files
            .first()
            .and_then(|it| Language::of(Path::new(&it.path)));
        let files: Vec<_> = files.iter().map(|it| (&*it.path, &*it.text)).collect();
        Source::of(language.unwrap_or(Language::Rust), &files)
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
            files: files.iter().map(file).collect(),
        }
    }
}

/// Takes in all that can change a mark, and so not the place that it was read from.
impl Hash for Source {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.files.hash(hasher);
    }
}

impl SourceFile {
    /// The name without its folders and its extension.
    pub(crate) fn stem(&self) -> &str {
        code::stem(&self.name)
    }

    pub(crate) fn is_header(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        name.ends_with(".h") || name.ends_with(".hpp")
    }
}
