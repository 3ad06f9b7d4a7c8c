//! Builds a C or C++ program a second time, with the keyboard in `terminal/`. Where the compiler is
//! able to, this build also counts the program's steps.

use std::env::consts::EXE_SUFFIX;

use regex::Regex;

use super::draft::{Draft, Edit, Recipe};
use super::stand_ins::{FOLDER, PREFIX, declares};
use crate::build::toolchain::Tool;
use crate::build::{BuildJob, Built, Unbuilt};
use crate::{Language, Source, regex};

const HEADER: &str = include_str!("../../../terminal/terminal.h");
const CIN_HEADER: &str = include_str!("../../../terminal/cin.h");
const KEYBOARD: &str = include_str!("../../../terminal/terminal.c");

/// The stand-ins that do nothing while a program is graded, and must now act as at a terminal.
const REPLACED_STAND_INS: [(&str, &str); 6] = [
    ("system", "system"),
    ("getch", "getch"),
    ("getche", "getche"),
    ("_getche", "getche"),
    ("fflush", "fflush"),
    ("rewind", "rewind"),
];

pub(in crate::build) fn build_for_terminal(
    job: BuildJob,
    source: &Source,
    recipe: &Recipe,
    language: Language,
) -> Result<Built, Unbuilt> {
    let tool = job.builder.tool(language)?;
    job.write("terminal.c", KEYBOARD)?;
    let args = ["-xc", "-std=gnu11", "-O1", "-w", "-c", "terminal.c"];
    job.compile(tool, &args.map(String::from), None)?;
    for (name, text) in [("terminal.h", HEADER), ("cin.h", CIN_HEADER)] {
        job.write(&format!("{FOLDER}/{name}"), text)?;
    }

    let draft = with_keyboard(recipe.draft(source), language);
    let mut args = draft.dialect.options(tool, &draft);
    args.extend(counting_options(tool).iter().map(|&it| it.to_owned()));
    args.extend(draft.write(&job)?);
    let executable = format!("program{EXE_SUFFIX}");
    args.extend(["-xnone", "terminal.o", "-lm", "-o", &executable].map(String::from));
    job.compile(tool, &args, None)?;
    let program = job.executable(&executable)?;
    job.finish(program, tool, Vec::new())
}

pub(in crate::build) fn can_count(tool: &Tool) -> bool {
    !counting_options(tool).is_empty()
}

fn counting_options(tool: &Tool) -> &'static [&'static str] {
    match tool.major_version() {
        // For a program that is built with this option, clang would link a library of its own.
        _ if tool.is_clang() => &[
            "-Xclang",
            "-fsanitize-coverage-type=2",
            "-Xclang",
            "-fsanitize-coverage-trace-pc",
        ],
        6.. => &["-fsanitize-coverage=trace-pc"],
        _ => &[],
    }
}

fn with_keyboard(mut draft: Draft, language: Language) -> Draft {
    let uses_cin = (draft.files.iter()).any(|file| regex!(r"\bcin\b").is_match(&file.bare()));
    let header = match language {
        Language::Cpp if uses_cin => "cin.h",
        _ => "terminal.h",
    };
    draft.preamble.insert(0, format!("#include \"{header}\""));
    for (name, ours) in REPLACED_STAND_INS {
        let lines = format!("#undef {PREFIX}{name}\n#define {PREFIX}{name} cardlab_{ours}");
        draft.preamble.push(lines);
    }

    let mut edits = Vec::new();
    for (name, pattern, replacement) in call_edits(language) {
        let is_own = |file| declares(file, name);
        if draft.source.files.iter().any(is_own) {
            continue;
        }
        for (index, file) in draft.files.iter().enumerate() {
            for found in pattern.captures_iter(&file.bare()) {
                let mut text = String::new();
                found.expand(replacement, &mut text);
                edits.push(Edit::new(index, found.get_match().range(), text));
            }
        }
    }
    draft.edit(edits);
    draft
}

/// The calls that a macro cannot replace, because headers after ours declare their names. Each has its
/// name, its pattern and its replacement.
fn call_edits(language: Language) -> Vec<(&'static str, &'static Regex, &'static str)> {
    let mut all: Vec<(_, &Regex, _)> = vec![
        (
            "time",
            regex!(r"\btime\s*\(\s*(?:NULL|0|nullptr)\s*\)"),
            "cardlab_time()",
        ),
        (
            "time",
            regex!(r"\b(?:std::)?time\s*\(\s*&\s*(\w+)\s*\)"),
            "($1 = cardlab_time())",
        ),
        ("mt19937", regex!(r"\brandom_device\b"), "mt19937"),
        ("sleep", regex!(r"\b(u?sleep)\s*\("), "$1(0 && "),
        (
            "SetConsoleCursorPosition",
            regex!(r"\bSetConsoleCursorPosition\b"),
            "cardlab_move_cursor",
        ),
        ("sleep_for", regex!(r"\bsleep_for\s*\("), "sleep_for(0 * "),
        // Programs use this to drop the rest of a line.
        (
            "setbuf",
            regex!(r"\bsetbuf\s*\(\s*stdin\s*,\s*\w+\s*\)"),
            "cardlab_fflush(stdin)",
        ),
        // It would give `cin` a new buffer in place of ours.
        (
            "sync_with_stdio",
            regex!(r"\bsync_with_stdio\s*\([^()]*\)"),
            "sync_with_stdio(true)",
        ),
    ];
    if language == Language::C {
        all.push(("getline", regex!(r"\bgetline\b"), "cardlab_getline"));
    }
    all
}
