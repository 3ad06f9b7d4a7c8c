//! Building C and C++.

use std::env::consts::EXE_SUFFIX;

use itertools::Itertools;

use super::habits::{self, Habit};
use super::{Built, Unbuilt, Workshop, dialects};
use crate::source::SourceFile;
use crate::source::code;
use crate::{Source, regex};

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
    for dialect in dialects::for_files_in(source.language()) {
        let tool = workshop.builder.tool(dialect.language);
        // C with a mistake in it is still that, on a machine without C++.
        if tool.is_err()
            && !rejections.is_empty()
            && !source.files.iter().any(SourceFile::looks_like_cpp)
        {
            break;
        }
        let (tool, is_as_written) = (tool?, dialect.language == source.language());
        let mut args = dialect.options(tool, source);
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
            Err(Unbuilt::Rejected(rejection)) if rejection.errors().is_some() => {
                rejections.push(rejection);
            }
            Err(unbuilt) => return Err(unbuilt),
        }
    }
    let rejection = dialects::most_apt(rejections).expect("a dialect was tried");
    Err(Unbuilt::Rejected(rejection)
        .with_real_names(regex!(r"(?:\./)?cardlab_(\d+)\.[ch]\b"), source))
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
        let paths = SourceFile::quoted_includes(file);
        paths.filter_map(move |path| included(source, file, &path))
    };
    let parts = source.files.iter().flat_map(parts_of).collect_vec();
    let others = 1..source.files.len();
    let others = others.filter(move |at| !source.files[*at].is_header() && !parts.contains(at));
    [0].into_iter().chain(others)
}
