//! The programming languages that students may write in.

use std::path::Path;

use serde::{Deserialize, Serialize};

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
    /// Every language.
    pub const ALL: [Language; 5] = [
        Language::Rust,
        Language::C,
        Language::Cpp,
        Language::Java,
        Language::Python,
    ];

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

    /// The name that `--language` and the JSON have for it.
    pub fn code(self) -> &'static str {
        match self {
            Language::C => "c",
            Language::Cpp => "cpp",
            Language::Java => "java",
            Language::Python => "python",
            Language::Rust => "rust",
        }
    }

    /// The language with this code or name, in any case.
    pub fn from_code(code: &str) -> Option<Language> {
        let is_it = |it: &Language| {
            [it.code(), it.name()]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(code))
        };
        Language::ALL.into_iter().find(is_it)
    }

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

    /// Whether it is C or C++, which share a compiler.
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }

    /// Whether files of the two languages can make up one program.
    pub fn goes_with(self, other: Language) -> bool {
        self == other || (self.is_c_or_cpp() && other.is_c_or_cpp())
    }
}

/// Whether `path` is a source file in one of our languages, and not a header.
pub(crate) fn is_program(path: &str) -> bool {
    Language::of(path.as_ref()).is_some() && !is_header(path)
}

pub(crate) fn is_header(path: &str) -> bool {
    path.ends_with(".h") || path.ends_with(".hpp")
}
