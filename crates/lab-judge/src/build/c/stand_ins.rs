//! Our stand-ins for the headers and functions that only Windows has. They are in `include/`.

use std::collections::HashSet;

use itertools::Itertools;
use lab_course::Failure;
use lab_syntax::Token;

use super::draft::Draft;
use crate::build::{BuildJob, Habit};
use crate::regex;
use crate::source::{SourceFile, code};

/// Where the compiler finds our headers.
pub(super) const FOLDER: &str = "cardlab_include";

/// In these headers, the stand-in for a name is that name with this prefix.
pub(super) const PREFIX: &str = "stand_in_";

macro_rules! header {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../include/", $name)))
    };
}

/// The headers that have stand-ins for single names.
const FOR_NAMES: [(&str, &str); 4] = [
    header!("console.h"),
    header!("microsoft.h"),
    header!("secure.h"),
    header!("files.h"),
];
const OTHERS: [(&str, &str); 3] = [
    header!("common.h"),
    header!("iostream.h"),
    header!("windows.h"),
];

pub(super) fn write_headers(job: &BuildJob) -> Result<(), Failure> {
    for (name, text) in FOR_NAMES.iter().chain(&OTHERS) {
        // An error in one of their macros is then reported where the macro is used.
        let text = format!("#pragma GCC system_header\n{text}");
        job.write(&format!("{FOLDER}/{name}"), &text)?;
    }
    Ok(())
}

/// What to include in place of a header that only other compilers have. Its `name` is in lower case.
pub(super) fn for_header(name: &str) -> Option<&'static str> {
    let stem = name.strip_suffix(".h");
    Some(match stem.unwrap_or(name) {
        "xstring" | "xutility" | "xmemory" | "xstddef" | "xiosbase" | "xlocale" => "<string>",
        _ if stem.is_none() => return None,
        "windows" | "windef" | "winbase" | "wincon" | "winnt" | "winuser" | "minwindef"
        | "minwinbase" | "basetsd" | "synchapi" | "sysinfoapi" | "profileapi" | "processenv"
        | "consoleapi" | "consoleapi2" | "winnls" | "wtypes" | "shellapi" => {
            "\"cardlab_include/windows.h\""
        }
        "iostream" | "iomanip" | "fstream" | "istream" | "ostream" | "ios" | "streamb" => {
            "\"cardlab_include/iostream.h\""
        }
        "mem" | "corecrt_memory" | "vcruntime_string" | "corecrt_wstring" => "<string.h>",
        "malloc" | "alloc" | "process" | "corecrt_malloc" | "crtdbg" | "new" => "<stdlib.h>",
        "corecrt_math" | "corecrt_math_defines" => "<math.h>",
        "conio" | "dos" | "pch" | "stdafx" | "targetver" | "sdkddkver" | "tchar" | "crtdefs"
        | "_mingw" | "sal" => "<stdio.h>",
        stem if stem.starts_with("corecrt") || stem.starts_with("vcruntime") => "<stdio.h>",
        // On Windows these contain more than our stand-ins could replace.
        "io" | "direct" | "share" if !cfg!(windows) => "<stdio.h>",
        "mmsystem" | "timeapi" if !cfg!(windows) => "\"cardlab_include/windows.h\"",
        _ => return None,
    })
}

/// Substitutes a stand-in for each name that the program uses but does not declare itself.
pub(super) fn add_for_functions(draft: &mut Draft) {
    let used: HashSet<String> = draft.source.files.iter().flat_map(library_names).collect();
    let mut replaced = Vec::new();
    for (header, text) in FOR_NAMES {
        if header == "files.h" && cfg!(windows) {
            continue;
        }
        let names = code::words(text).filter_map(|(_, word)| word.strip_prefix(PREFIX));
        for name in names.filter(|name| used.contains(*name)).unique() {
            if replaced.contains(&name) || draft.source.files.iter().any(|it| declares(it, name)) {
                continue;
            }
            replaced.push(name);
            let include = format!("#include \"{header}\"");
            if !draft.preamble.contains(&include) {
                draft.preamble.push(include);
            }
            (draft.preamble).push(format!("#undef {name}\n#define {name} {PREFIX}{name}"));
            draft.tolerate(Habit::Code(match name {
                "system" => "system(…)".to_owned(),
                "fflush" | "rewind" => format!("{name}(stdin)"),
                _ => name.to_owned(),
            }));
        }
    }
    let mut texts = draft.source.texts_without_comments();
    if replaced.contains(&"fflush") && texts.any(|it| flushes_before_characters(&it)) {
        (draft.preamble).push(format!("#define {PREFIX}fflush cardlab_fflush_line_break"));
    }
}

/// Whether the program needs `fflush(stdin)` to clear the way for `%c`. A pause after it would
/// then take an item of the input, and not the line break.
fn flushes_before_characters(code: &str) -> bool {
    let flush = regex!(r"fflush\s*\(\s*stdin\s*\)");
    let pause = regex!(r"^(?:[^;]*;){1,2}[^;]*(?:getchar|cin\s*\.)");
    regex!(r#"scanf\w*\s*\(\s*"%c"#).is_match(code)
        && !flush
            .find_iter(code)
            .any(|it| pause.is_match(&code[it.end()..]))
}

/// The names that `file` calls, and those whose form shows that they are the library's.
fn library_names(file: &SourceFile) -> Vec<String> {
    let is_wanted = |name: &Token<'_>| match name.text() {
        "fflush" | "rewind" => name.is_before(&["(", "stdin"]),
        text if text.starts_with('_') || text.ends_with("_s") || text.ends_with("_t") => true,
        _ => name.is_before(&["("]),
    };
    let syntax = file.syntax();
    let names = syntax.words().filter(is_wanted);
    names.map(|name| name.text().to_owned()).collect()
}

/// Whether the program has something of its own with this name, which a stand-in could disturb.
pub(super) fn declares(file: &SourceFile, name: &str) -> bool {
    let code = file.compiled_code();
    // Members and parameters often have such names, as in `stat = _stat`.
    let may_be_local = name
        .strip_prefix('_')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()) && rest != "int64");
    let mut mentions = code::places_of(&code, name);
    mentions.any(|mention| {
        let before = code[..mention.start].trim_end();
        let after = code[mention.end..].trim_start();
        let follows_type = before.ends_with(|c: char| c.is_alphanumeric() || "_*&".contains(c));
        let is_global = || {
            after.starts_with(['(', ';', '=', '[', '{'])
                && before.matches('{').count() <= before.matches('}').count()
        };
        let is_local = may_be_local
            && !before.ends_with("struct")
            && after.starts_with([';', '=', '[', ',', ')']);
        let is_type = before.ends_with("class") || before.ends_with("typename");
        is_type || (follows_type && (is_global() || is_local))
    })
}
