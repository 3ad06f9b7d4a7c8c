//! Building C and C++.

use std::env::consts::EXE_SUFFIX;

use itertools::Itertools;

use super::habits::{self, Habit};
use super::toolchain::Tool;
use super::{Built, Rejection, Unbuilt, Workshop};
use crate::source::SourceFile;
use crate::source::code::{self, regex};
use crate::{Language, Source};

/// One way to compile. The second of each language makes up for Windows compilers.
#[derive(Debug, Clone, Copy)]
struct Dialect {
    language: Language,
    is_lenient: bool,
}

pub(super) fn build(workshop: Workshop<'_>, source: &Source) -> Result<Built, Unbuilt> {
    let mut habits = Vec::new();
    for (name, text) in habits::HEADERS {
        workshop.write(name, text)?;
    }
    for (index, file) in source.files.iter().enumerate() {
        let own_file = |path: &str| included(source, file, path).map(|at| staged_name(source, at));
        let text = habits::rewrite(file, own_file, &mut habits);
        workshop.write(&staged_name(source, index), &text)?;
    }
    let stand_ins = habits::stand_ins(source, &mut habits);
    let executable = format!("program{EXE_SUFFIX}");

    let mut rejections = Vec::new();
    for dialect in dialects(source.language()) {
        let tool = workshop.builder.tool(dialect.language);
        // C with a mistake in it is still that, on a machine without C++.
        if tool.is_err() && !rejections.is_empty() {
            break;
        }
        let (tool, is_as_written) = (tool?, dialect.language == source.language());
        let mut args = options(tool, dialect, source);
        args.extend(stand_ins.iter().cloned());
        args.extend(units(source).map(|at| staged_name(source, at)));
        args.extend(["-lm", "-o", &executable].map(String::from));
        match workshop.compile(tool, &args, None) {
            Ok(()) => {
                habits.extend((!is_as_written).then_some(Habit::CppInC));
                habits.extend(dialect.is_lenient.then_some(Habit::WindowsDialect));
                let program = workshop.executable(&executable)?;
                return workshop.finish(program, tool, habits.into_iter().unique().collect());
            }
            Err(Unbuilt::Rejected(rejection)) if rejection.messages.is_some() => {
                rejections.push((severity(&rejection, is_as_written), rejection));
            }
            Err(unbuilt) => return Err(unbuilt),
        }
    }
    // The dialect that found least to object to is the one that the student meant.
    let mildest = rejections.into_iter().min_by_key(|&(severity, _)| severity);
    let (_, rejection) = mildest.expect("a dialect was tried");
    Err(Unbuilt::Rejected(rejection)
        .with_real_names(regex!(r"(?:\./)?cardlab_(\d+)\.[ch]\b"), source))
}

fn dialects(written_as: Language) -> Vec<Dialect> {
    let languages = [written_as, Language::Cpp].into_iter().dedup();
    let both = |language| {
        [false, true].map(|is_lenient| Dialect {
            language,
            is_lenient,
        })
    };
    languages.flat_map(both).collect()
}

fn options(tool: &Tool, dialect: Dialect, source: &Source) -> Vec<String> {
    let is_clang = tool.version.contains("clang");
    let numbers = regex!(r"(\d+)\.\d+\.\d+").captures_iter(&tool.version);
    let major: u32 = numbers
        .last()
        .and_then(|found| found[1].parse().ok())
        .unwrap_or(0);
    let is_gbk = |file: &SourceFile| file.was_gbk || file.text.is_ascii();

    // Unoptimised, as students' own editors build: a function that forgets to return then does.
    let mut options = vec!["-O0", "-w", "-fcommon", "-iquote."];
    options.extend(match dialect.language {
        Language::C => ["-std=gnu11", "-xc"],
        _ if dialect.is_lenient || major < 5 => ["-std=gnu++11", "-xc++"],
        _ => ["-std=gnu++17", "-xc++"],
    });
    if dialect.is_lenient {
        options.extend(["-include", habits::DIALECT_HEADER]);
    }
    if is_clang {
        options.extend(["-fno-strict-return", "-Wno-everything"]);
    } else {
        options.push("-fmax-errors=20");
        options
            .extend((dialect.language == Language::Cpp || major >= 14).then_some("-fpermissive"));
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

/// A name that no compiler can misread, whatever the student called the file.
fn staged_name(source: &Source, index: usize) -> String {
    let extension = if source.files[index].is_header() {
        "h"
    } else {
        "c"
    };
    format!("cardlab_{index}.{extension}")
}

/// The file that `from` means by `#include "path"`. Windows minds neither case nor slashes.
fn included(source: &Source, from: &SourceFile, path: &str) -> Option<usize> {
    let folder = |name: &str| name.rsplit_once('/').map(|(folder, _)| folder.to_owned());
    let wanted = code::file_name(path);
    let is_named = |file: &SourceFile| code::file_name(&file.name).eq_ignore_ascii_case(wanted);
    let candidates = source.files.iter().positions(is_named);
    candidates.min_by_key(|&at| folder(&source.files[at].name) != folder(&from.name))
}

/// The files to compile. One that another includes is compiled as part of that other.
fn units(source: &Source) -> impl Iterator<Item = usize> {
    let parts_of = |file| {
        let paths = SourceFile::includes(file).into_iter();
        paths.filter_map(move |path| included(source, file, &path))
    };
    let parts = source.files.iter().flat_map(parts_of).collect_vec();
    let others = 1..source.files.len();
    let others = others.filter(move |at| !source.files[*at].is_header() && !parts.contains(at));
    [0].into_iter().chain(others)
}

/// A missing header ends the compilation with one error, and is worse than any number of others.
/// C++ in a `.c` file gives C many errors, so a few more than C++ finds do not make it C++.
fn severity(rejection: &Rejection, is_as_written: bool) -> (bool, usize) {
    let messages = rejection.messages.as_deref().unwrap_or_default();
    let errors = messages.matches("error:").count();
    let weight = if is_as_written { errors } else { 3 * errors };
    (messages.contains("fatal error:"), weight)
}
