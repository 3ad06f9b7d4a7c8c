//! The ways in which C and C++ are compiled, each tried when the one before has failed.

use super::toolchain::Tool;
use super::{Rejection, habits};
use crate::source::SourceFile;
use crate::{Language, Source, regex};

#[derive(Debug, Clone, Copy)]
pub(super) struct Dialect {
    pub(super) language: Language,
    standard: &'static str,
    /// Whether it makes up for what Windows compilers declare, or leave free.
    pub(super) is_lenient: bool,
}

/// The older standards lack `std::size` and `std::next`, which clash with students' own names.
const ALL: [Dialect; 5] = [
    Dialect::new(Language::C, "-std=gnu11", false),
    Dialect::new(Language::C, "-std=gnu11", true),
    Dialect::new(Language::Cpp, "-std=gnu++17", false),
    Dialect::new(Language::Cpp, "-std=gnu++11", true),
    Dialect::new(Language::Cpp, "-std=gnu++98", true),
];

/// A `.c` file may really be C++, but not the other way round.
pub(super) fn for_files_in(language: Language) -> impl Iterator<Item = Dialect> {
    ALL.into_iter()
        .skip_while(move |dialect| dialect.language != language)
}

impl Dialect {
    const fn new(language: Language, standard: &'static str, is_lenient: bool) -> Dialect {
        Dialect {
            language,
            standard,
            is_lenient,
        }
    }

    pub(super) fn options(self, tool: &Tool, source: &Source) -> Vec<String> {
        let is_clang = tool.version.contains("clang");
        let numbers = regex!(r"(\d+)\.\d+\.\d+").captures_iter(&tool.version);
        let major: u32 = numbers
            .last()
            .and_then(|found| found[1].parse().ok())
            .unwrap_or(0);
        let is_gbk = |file: &SourceFile| file.was_gbk || file.text.is_ascii();

        // Unoptimised, as students' own editors build: a function that forgets to return then does.
        let mut options = vec!["-O0", "-w", "-fcommon", "-iquote."];
        options.extend(match self.standard {
            // Dev-C++ 5 comes with gcc 4.9.
            "-std=gnu++17" if major < 5 => ["-xc++", "-std=gnu++14"],
            standard if self.language == Language::Cpp => ["-xc++", standard],
            standard => ["-xc", standard],
        });
        if self.is_lenient {
            options.extend(["-include", habits::DIALECT_HEADER]);
        }
        if is_clang {
            options.extend(["-fno-strict-return", "-Wno-everything"]);
        } else {
            options.push("-fmax-errors=20");
            options
                .extend((self.language == Language::Cpp || major >= 14).then_some("-fpermissive"));
            options.extend((major >= 13).then_some("-fno-unreachable-traps"));
            // A Chinese character then still takes two bytes, as the student's arrays assume.
            if source.files.iter().all(is_gbk) && source.files.iter().any(|file| file.was_gbk) {
                options.push("-fexec-charset=GBK");
            }
        }
        if cfg!(windows) {
            // The stack that a program gets on Linux.
            options.extend(["-static", "-Wl,--stack,67108864"]);
        }
        options.into_iter().map(String::from).collect()
    }
}

/// The rejection whose first error is a real one: that of the first dialect to get furthest.
pub(super) fn most_apt(rejections: Vec<Rejection>) -> Option<Rejection> {
    rejections.into_iter().reduce(|best, next| {
        let (known, new) = (errors(&best), errors(&next));
        let gets_further = match (known.first(), new.first()) {
            (None, _) => false,
            // Only the linker objects.
            (Some(_), None) => true,
            (Some((file, line)), Some((new_file, new_line))) if file == new_file => new_line > line,
            (Some(first), Some((file, _))) => file.contains("cardlab_") && !new.contains(first),
        };
        if gets_further { next } else { best }
    })
}

/// The file and line of each error.
fn errors(rejection: &Rejection) -> Vec<(String, usize)> {
    let messages = rejection.errors().unwrap_or_default();
    let errors = regex!(r"(?m)^(.+?):(\d+):\d+: (?:fatal )?error:").captures_iter(messages);
    let place = |found: regex::Captures| (found[1].to_owned(), found[2].parse().unwrap_or(0));
    errors.map(place).collect()
}
