//! Detects what a program needs that is unavailable here, so that it cannot compile even if
//! correct.

use lab_kit::{Lang, Text, text};
use regex::Regex;

use crate::source::{SourceFile, code};
use crate::{ReviewFlag, Source, regex};

/// Why a program cannot be compiled here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Obstacle {
    /// It uses the library or the language of this name.
    Uses(Text),
    /// It includes this header, which is nowhere to be found.
    MissingHeader(String),
}

const fn name(name: &'static str) -> Text {
    Text::new(name, name)
}

const WINDOWS_API: Text = Text::new("the Windows API", "Windows API");

/// Libraries, each with a pattern for the names of its headers.
const LIBRARIES: [(Text, &str); 11] = [
    (
        name("Qt"),
        r"^(?:Qt[A-Z][\w/.]*|Q[A-Z][a-z]\w+|QL?[A-Z]{2,}[a-z]\w+|Q[VH]BoxLayout|(?i:q(?:application|widget|mainwindow|dialog|string|object|debug|painter|label|pushbutton|messagebox)(?:\.h)?))$",
    ),
    (name("EasyX"), r"(?i)^easyx\.h$"),
    (name("EGE"), r"(?i)^ege(?:\.h$|[/\\])"),
    (
        Text::new("EasyX or EGE (graphics.h)", "EasyX 或 EGE（graphics.h）"),
        r"(?i)^graphics\.h$",
    ),
    (
        name("MFC"),
        r"(?i)^(?:afx\w*|atl(?:base|str|time|image))\.h$",
    ),
    (
        name("OpenGL"),
        r"(?i)^(?:gl|glut|glfw|glad)[/\\]|^(?:free)?glut\.h$",
    ),
    (name("SDL"), r"^SDL[23]?[/\\.]"),
    (name("SFML"), r"^SFML[/\\]"),
    (name("GTK"), r"^gtk(?:mm)?[/\\.]"),
    (name("OpenCV"), r"^opencv2?[/\\]"),
    (
        WINDOWS_API,
        r"(?i)^(?:tlhelp32|psapi|winsock2?|ws2tcpip|commdlg|commctrl|shlobj|shlwapi|windowsx|wininet|gdiplus)\.h$",
    ),
];

impl Obstacle {
    pub(super) const PYTHON_2: Obstacle = Obstacle::Uses(name("Python 2"));

    /// The obstacle in a C or C++ program that did not compile, if it has one. `missing` has the
    /// headers that the compiler could not find.
    pub(super) fn in_c(source: &Source, missing: &[&str], is_link_error: bool) -> Option<Obstacle> {
        // A library that is installed here passes the `#include`, but is not linked. Also, Qt
        // generates a `ui_` header for each form, which may be the first missing header.
        let mut foreign: Vec<String> = missing.iter().map(|&it| it.to_owned()).collect();
        if is_link_error || missing.iter().any(|it| it.starts_with("ui_")) {
            let paths = source.files.iter().flat_map(SourceFile::compiled_includes);
            foreign.extend(paths.filter(|path| source.included(0, path).is_none()));
        }
        let library = LIBRARIES.iter().find(|(name, headers)| {
            let headers = Regex::new(headers).expect("the pattern is valid");
            !(is_link_error && *name == WINDOWS_API)
                && foreign.iter().any(|it| headers.is_match(it))
        });
        let has = |pattern: &Regex| {
            source
                .files
                .iter()
                .any(|it| pattern.is_match(&it.compiled_code()))
        };
        let used = if let Some((name, _)) = library {
            *name
        } else if has(regex!(
            r"\busing\s+namespace\s+System\s*(?:;|::)|\bgcnew\s+\w|\bref\s+class\s+\w"
        )) && !has(regex!(r"\bnamespace\s+System\s*\{"))
        {
            name("C++/CLI")
        } else if has(regex!(r"\b(?:BEGIN|DECLARE)_MESSAGE_MAP\s*\(")) {
            name("MFC")
        } else if has(regex!(r"\b(?:w|_t)?WinMain\s*\(\s*(?:_In_\s+)?HINSTANCE\b")) {
            WINDOWS_API
        } else {
            return missing
                .first()
                .map(|&it| Obstacle::MissingHeader(it.to_owned()));
        };
        Some(Obstacle::Uses(used))
    }

    /// The obstacle in one sentence.
    pub(super) fn sentence(&self, lang: Lang) -> String {
        match self {
            Obstacle::Uses(Text { en, zh }) => text!(
                "The program uses {en}, which cannot be graded here.",
                "程序使用了 {zh}，无法在这里评测。",
            )
            .render(lang),
            Obstacle::MissingHeader(header) => text!(
                "The program includes {header}, which is neither among its source files nor among the compiler's headers.",
                "程序包含了头文件 {header}，但提交的源文件中没有它，这里的编译器也没有。",
            )
            .render(lang),
        }
    }

    /// Whether the program may well be right, so that the instructor should look at it.
    pub(super) fn flag(&self) -> Option<ReviewFlag> {
        matches!(self, Obstacle::Uses(_)).then_some(ReviewFlag::CannotBeGraded)
    }
}

/// Whether a Python program is written for Python 2. One `print` without brackets, among others
/// with them, is only a typing mistake.
pub(super) fn is_python_2(source: &Source, has_syntax_error: bool) -> bool {
    let text: String = source
        .files
        .iter()
        .map(SourceFile::bare)
        .collect::<Vec<_>>()
        .join("\n");
    let has = |word| code::has_word(&text, word);
    if !has_syntax_error && !has("raw_input") {
        return false;
    }
    let supports_both = regex!(r"\b(?:raw_input|xrange)\s*=|\bdef\s+(?:raw_input|xrange)\b|\bNameError\b|\bversion(?:_info)?\b|\bsix\b")
        .is_match(&text);
    let uses_old_names = (has("raw_input") || has("xrange")) && !supports_both;
    if !has_syntax_error {
        // With no other way to read its input, it can only crash.
        return uses_old_names
            && !["input", "stdin", "open", "fileinput", "read"]
                .into_iter()
                .any(has);
    }
    let with_literals: String = source
        .files
        .iter()
        .map(|file| file.syntax().without_comments())
        .collect();
    let has_statement =
        regex!(r#"(?m)(?:^|[:;])[ \t]*print(?:[ \t]+[\w\[>]|[ \t]*["'])"#).is_match(&with_literals);
    let has_call = regex!(r"\bprint\(").is_match(&text);
    let is_python_3 = regex!(r#"\bf["']|\bend\s*=\s*["']|\bnonlocal\b|\binput\(\)\s*\.split"#)
        .is_match(&with_literals);
    has_statement && !is_python_3 && (uses_old_names || !has_call)
}
