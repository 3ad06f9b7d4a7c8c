//! Detects what a program needs that is unavailable here, so that it cannot compile even if
//! correct.

use itertools::Itertools;
use lab_kit::{Lang, Text, text};
use regex::Regex;

use super::{Cause, Rejection};
use crate::source::{SourceFile, code};
use crate::{Language, ReviewFlag, Source, regex};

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

    /// The Windows API, if the compiler's first `error` is about one of its functions that our
    /// `windows.h` does not have.
    pub(super) fn in_error(source: &Source, error: &str) -> Option<Obstacle> {
        let unknown = regex!(
            r"undefined reference to .(\w+)|(\w+). was not declared|undeclared (?:identifier|function) .(\w+)"
        );
        let name = unknown.captures(error)?.extract::<1>().1[0];
        // A student's own misspelt function must not be taken for one of these.
        let of_windows = regex!(
            r"^(?:[A-Z][a-z]+)+(?:Console|Window|Thread|Process|Cursor|Clipboard)\w*$|^(?:MultiByteTo|WideCharTo|ShellExecute|WaitFor(?:Single|Multiple)Object)"
        );
        let mut includes = source.files.iter().flat_map(SourceFile::compiled_includes);
        let has_header = includes.any(|path| path.eq_ignore_ascii_case("windows.h"));
        let is_own = source.files.iter().any(|file| {
            let syntax = file.syntax();
            syntax.functions().any(|function| function.name == name)
        });
        (has_header && of_windows.is_match(name) && !is_own).then_some(Obstacle::Uses(WINDOWS_API))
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

/// Why `source` crashed on every case, if that is because it is written for Python 2. Before it
/// has run, we cannot know whether it reaches the names that Python 3 does not have.
pub(crate) fn behind_crashes(source: &Source, compiler: &str, errors: &str) -> Option<Rejection> {
    (source.language() == Language::Python && uses_old_names(source)).then(|| Rejection {
        compiler: compiler.to_owned(),
        cause: Cause::Obstacle(Obstacle::PYTHON_2, errors.to_owned()),
    })
}

fn code_of(source: &Source) -> String {
    source.files.iter().map(SourceFile::bare).join("\n")
}

fn uses_old_names(source: &Source) -> bool {
    let text = code_of(source);
    let supports_both = regex!(
        r"\b(?:raw_input|xrange)\s*=|\bdef\s+(?:raw_input|xrange)\b|\bNameError\b|\bversion(?:_info)?\b|\bsix\b"
    );
    let has = |word| code::has_word(&text, word);
    (has("raw_input") || has("xrange")) && !supports_both.is_match(&text)
}

/// Whether a Python program is written for Python 2. One `print` without brackets, among others
/// with them, is only a typing mistake.
pub(super) fn is_python_2(source: &Source, has_syntax_error: bool) -> bool {
    let text = code_of(source);
    let has = |word| code::has_word(&text, word);
    if !has_syntax_error && !has("raw_input") {
        return false;
    }
    let uses_old_names = uses_old_names(source);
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
