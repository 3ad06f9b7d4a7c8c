//! Giving code that was written for Visual C++ or Dev-C++ a fair run.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use lab_kit::{Lang, text};

use crate::source::SourceFile;
use crate::source::code;
use crate::{Source, regex};

pub(super) const DIALECT_HEADER: &str = "cardlab_dialect.h";
const FUNCTIONS_HEADER: &str = "cardlab_functions.h";

/// The headers that are put beside the student's files.
pub(super) const HEADERS: [(&str, &str); 4] = [
    (DIALECT_HEADER, include_str!("../../include/dialect.h")),
    (FUNCTIONS_HEADER, include_str!("../../include/functions.h")),
    (
        "cardlab_iostream.h",
        include_str!("../../include/iostream.h"),
    ),
    ("cardlab_windows.h", include_str!("../../include/windows.h")),
];

/// Headers that only Windows compilers have, by what is included instead.
const FOREIGN_HEADERS: [(&str, &[&str]); 4] = [
    ("\"cardlab_windows.h\"", &["windows.h"]),
    (
        "\"cardlab_iostream.h\"",
        &["iostream.h", "iomanip.h", "fstream.h"],
    ),
    ("<stdlib.h>", &["malloc.h", "process.h"]),
    (
        "<stdio.h>",
        &[
            "conio.h",
            "io.h",
            "pch.h",
            "sdkddkver.h",
            "stdafx.h",
            "targetver.h",
            "tchar.h",
        ],
    ),
];

/// The names for which `functions.h` has a stand-in.
const FUNCTIONS: [&str; 23] = [
    "system",
    "Sleep",
    "getch",
    "_getch",
    "getche",
    "_getche",
    "kbhit",
    "_kbhit",
    "scanf_s",
    "sscanf_s",
    "fscanf_s",
    "printf_s",
    "sprintf_s",
    "strcpy_s",
    "strcat_s",
    "gets",
    "gets_s",
    "itoa",
    "_itoa",
    "_tmain",
    "_TCHAR",
    "__int64",
    "fflush",
];

/// Something in a program that works on Windows only, and was made to work here.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Habit {
    /// A header, a function or another piece of code, as the student wrote it.
    Code(String),
    /// The source is in GBK.
    Gbk,
    /// A `.c` file is really C++.
    CppInC,
    /// It leans on what a Windows compiler declares, or leaves free.
    WindowsDialect,
    /// After its answer it reads once more, to keep its window open.
    WaitsAtEnd,
}

impl Habit {
    /// What was tolerated, in a few words.
    pub fn label(&self, lang: Lang) -> String {
        match self {
            Habit::Code(code) => code.clone(),
            Habit::Gbk => text!("GBK encoding", "GBK 编码").render(lang),
            Habit::CppInC => text!("C++ in a .c file", ".c 文件中的 C++ 写法").render(lang),
            Habit::WaitsAtEnd => {
                text!("waiting for Enter at the end", "结束前等待回车").render(lang)
            }
            Habit::WindowsDialect => text!(
                "missing headers or names that clash with the library's",
                "缺少头文件或与库函数重名"
            )
            .render(lang),
        }
    }
}

/// The text of `file` as it is to be compiled, with every line in its place. `own_file` gives
/// the new name of a file of the student's that is included.
pub(super) fn rewrite(
    file: &SourceFile,
    own_file: impl Fn(&str) -> Option<String>,
    habits: &mut Vec<Habit>,
) -> String {
    let bare = file.bare();
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut tolerate = |code: &str| habits.push(Habit::Code(code.to_owned()));

    for line in file.includes() {
        let name = line.path.to_ascii_lowercase();
        let own = own_file(&line.path).filter(|_| line.is_quoted);
        let foreign = FOREIGN_HEADERS
            .iter()
            .find(|(_, names)| names.contains(&&*name));
        if let Some(own) = own {
            edits.push((line.range, format!("\"{own}\"")));
        } else if let Some((stand_in, _)) = foreign {
            tolerate(&name);
            edits.push((line.range, (*stand_in).to_owned()));
        } else if !line.is_quoted {
            edits.push((line.range, format!("<{}>", name.replace('\\', "/"))));
        }
    }
    for found in regex!(r"\bvoid\s+main\b").find_iter(&bare) {
        tolerate("void main");
        edits.push((
            found.start()..found.start() + "void".len(),
            "int ".to_owned(),
        ));
    }
    for found in regex!(r"%I64")
        .find_iter(&file.text)
        .filter(|_| !cfg!(windows))
    {
        tolerate("%I64d");
        edits.push((found.range(), "%ll".to_owned()));
    }

    let mut text = file.text.clone();
    let mut edited_from = text.len();
    for (range, new) in edits
        .into_iter()
        .sorted_by_key(|(range, _)| range.start)
        .rev()
    {
        if range.end <= edited_from {
            edited_from = range.start;
            text.replace_range(range, &new);
        }
    }
    text
}

/// The options that switch on a stand-in for each function that the program uses and does not
/// declare for itself.
pub(super) fn stand_ins(source: &Source, habits: &mut Vec<Habit>) -> Vec<String> {
    let (mut used, mut declared) = (HashSet::new(), HashSet::new());
    for file in &source.files {
        let bare = file.bare();
        for name in code::names(&bare) {
            let Some(known) = FUNCTIONS.into_iter().find(|known| *known == name.text) else {
                continue;
            };
            let (before, after) = (&bare[..name.offset], &bare[name.offset + known.len()..]);
            let is_keyword = matches!(known, "_tmain" | "_TCHAR" | "__int64");
            let is_call = after.trim_start().starts_with('(');
            let is_in_macro = before
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains('#'));
            if !is_keyword && name.depth == 0 && !is_in_macro {
                declared.insert(known);
            } else if known == "fflush"
                && !after.trim_start_matches([' ', '(']).starts_with("stdin")
            {
                continue;
            } else if is_call || is_keyword {
                used.insert(known);
            }
        }
    }
    let needed = FUNCTIONS
        .into_iter()
        .filter(|name| used.contains(name) && !declared.contains(name));
    let mut options = Vec::new();
    for name in needed {
        let code = match name {
            "system" => "system(…)",
            "fflush" => "fflush(stdin)",
            name => name,
        };
        habits.push(Habit::Code(code.to_owned()));
        options.push(format!("-DCARDLAB_USES_{name}"));
    }
    if !options.is_empty() {
        options.extend(["-include", FUNCTIONS_HEADER].map(String::from));
    }
    options
}
