//! Chooses the language and standard to compile a program as, and the others to try if that fails.

use super::diagnostics::{Diagnostic, Errors};
use super::draft::Draft;
use crate::build::Habit;
use crate::build::toolchain::Tool;
use crate::source::SourceFile;
use crate::{Language, regex};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect {
    pub(super) language: Language,
    /// The year of the standard.
    year: u32,
}

const C11: Dialect = Dialect::new(Language::C, 2011);
const C23: Dialect = Dialect::new(Language::C, 2023);
const CPP98: Dialect = Dialect::new(Language::Cpp, 1998);
const CPP14: Dialect = Dialect::new(Language::Cpp, 2014);
const CPP17: Dialect = Dialect::new(Language::Cpp, 2017);
const CPP23: Dialect = Dialect::new(Language::Cpp, 2023);

/// On Windows, a program gets the stack that it has on Linux.
pub(super) const LINKER_OPTIONS: &[&str] = match cfg!(windows) {
    true => &["-static", "-Wl,--stack,67108864"],
    false => &[],
};

impl Dialect {
    const fn new(language: Language, year: u32) -> Dialect {
        Dialect { language, year }
    }

    /// What most programs in this language compile as.
    pub(super) fn usual(language: Language) -> Dialect {
        if language == Language::C { C11 } else { CPP17 }
    }

    pub(super) fn options(self, tool: &Tool, draft: &Draft) -> Vec<String> {
        let major = tool.major_version();
        let is_cpp = self.language == Language::Cpp;

        // Do not optimise, like students' own editors. Then a function that forgets `return` still
        // returns.
        let mut options = vec!["-O0", "-w", "-fcommon"];
        options.extend([if is_cpp { "-xc++" } else { "-xc" }, self.standard(major)]);
        options.extend(is_cpp.then_some("-Wno-narrowing"));
        // Before C23 this compiles too, and silently makes the variable an int.
        let has_auto = |file: &SourceFile| {
            file.text.contains("auto") && regex!(r"\bauto\s+\w+\s*=").is_match(&file.bare())
        };
        if self == C11 && major >= 5 && draft.files.iter().any(has_auto) {
            options.push("-Dauto=__auto_type");
        }
        if tool.is_clang() {
            options.extend(["-fno-strict-return", "-Wno-everything"]);
        } else {
            options.push("-fmax-errors=20");
            options.extend((is_cpp || major >= 14).then_some("-fpermissive"));
            options.extend((major >= 11).then_some("-fdiagnostics-column-unit=byte"));
            options.extend((major >= 13).then_some("-fno-unreachable-traps"));
            // Otherwise -fpermissive would hide an error in a template, and report only that there
            // is one.
            options.extend((is_cpp && major >= 15).then_some("-Werror=template-body"));
            options.extend(draft.has_gbk_literals.then_some("-fexec-charset=GBK"));
        }
        options.extend(LINKER_OPTIONS);
        options.into_iter().map(String::from).collect()
    }

    /// The nearest standard that a compiler of this version has. Dev-C++ 5 comes with gcc 4.9.
    pub(super) fn standard(self, major: u32) -> &'static str {
        match (self, major) {
            (C23, 9..) => "-std=gnu2x",
            (C11 | C23, _) => "-std=gnu11",
            (CPP98, _) => "-std=gnu++98",
            (CPP23, 13..) => "-std=gnu++2b",
            (CPP23, 8..) => "-std=gnu++2a",
            (CPP17 | CPP23, 5..) => "-std=gnu++17",
            _ => "-std=gnu++14",
        }
    }
}

/// What else to try when no repair helps, the most likely first.
pub(super) fn alternatives<'a>(draft: &Draft<'a>, errors: &Errors) -> Vec<Draft<'a>> {
    let Some(error) = errors.first() else {
        return Vec::new();
    };
    let dialects = other_dialects(draft, error).into_iter();
    let in_other_dialects = dialects.map(|(dialect, habit)| draft.in_dialect(dialect, habit));
    let with_fewer_files = without_unneeded_files(draft, error).into_iter();
    with_fewer_files.chain(in_other_dialects).collect()
}

/// A folder may hold scraps and old exercises that the student never compiled with the program.
fn without_unneeded_files<'a>(draft: &Draft<'a>, error: &Diagnostic) -> Option<Draft<'a>> {
    if draft.units.len() < 2 {
        return None;
    }
    let needed = draft.source.needed_units();
    let is_in_needed = error.place.is_some_and(|it| needed.contains(&it.file));
    (needed.len() < draft.units.len() && !is_in_needed).then(|| draft.with_only(&needed))
}

fn other_dialects(draft: &Draft, error: &Diagnostic) -> Vec<(Dialect, Habit)> {
    let has = |pattern: &regex::Regex| {
        let mut files = draft.source.files.iter();
        files.any(|file| pattern.is_match(&file.bare()))
    };
    let standard = |dialect, name: &str| (dialect, Habit::Code(name.to_owned()));
    let mut others = Vec::new();
    match (draft.dialect, error.missing_header()) {
        _ if error.is_linker => {}
        // The headers of C++ have no extension.
        (C11, Some(header)) if !header.contains('.') || header.contains("++") => {
            others.push((CPP17, Habit::CppInC));
        }
        (_, Some(_)) => {}
        (C11, None) => {
            let is_c23 = has(regex!(r"[0-9]'[0-9]|\benum\s*\w*\s*:|\[\[|#\s*elifn?def"));
            others.extend(is_c23.then(|| standard(C23, "C23")));
            others.push((CPP17, Habit::CppInC));
        }
        (CPP17, None) => {
            let newer = regex!(
                r"<=>|\b(?:ranges|views|numbers)::|\.(?:contains|starts_with|ends_with)\(|\b(?:concept|requires|consteval|constinit|span|erase_if|ssize|midpoint|popcount)\b|\busing\s+enum\b|<(?:format|print|bit|expected)>|[(,]\s*(?:const\s+)?auto\b"
            );
            others.extend(has(newer).then(|| standard(CPP23, "C++20")));
            // No older standard accepts a mistake in punctuation or spelling.
            let is_slip = regex!("^(?:expected|stray|missing term|extended char)|member named");
            if !is_slip.is_match(&error.text) && !error.is_undeclared() {
                others.push(standard(CPP14, "C++14"));
                let is_modern = has(regex!(
                    r"\b(?:nullptr|constexpr|to_string|auto\s*&?\s*\w+\s*[=:])"
                ));
                others.extend((!is_modern).then(|| standard(CPP98, "C++98")));
            }
        }
        _ => {}
    }
    others
}
