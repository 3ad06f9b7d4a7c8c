//! Repairs that supply what another compiler's headers or keywords would have declared.

use super::super::draft::RENAMED;
use super::{Diagnostic, Edit, Habit, Repair, Scene};
use crate::source::code;
use crate::{Language, regex};

/// Names that Windows compilers or C23 have without a header, each with its definition.
const DEFINITIONS: &[(&str, &str)] = &[
    // Textbooks end with exit(OVERFLOW), and take it from the math.h of Windows.
    ("OVERFLOW", "#define OVERFLOW 3"),
    ("UNDERFLOW", "#define UNDERFLOW 4"),
    ("CLK_TCK", "#define CLK_TCK CLOCKS_PER_SEC"),
    ("MAXINT", "#define MAXINT INT_MAX"),
    ("_I64_MAX", "#define _I64_MAX LLONG_MAX"),
    ("_NOEXCEPT", "#define _NOEXCEPT throw()"),
    ("__cdecl", "#define __cdecl"),
    ("__stdcall", "#define __stdcall"),
    ("__forceinline", "#define __forceinline inline"),
    ("_inline", "#define _inline inline"),
    ("__declspec", "#define __declspec(attribute)"),
    ("_In_", "#define _In_"),
    ("_Out_", "#define _Out_"),
    ("byte", "typedef unsigned char byte;"),
    ("boolean", "typedef unsigned char boolean;"),
    ("nocreate", "#define nocreate in"),
    ("_Nocreate", "#define _Nocreate in"),
    ("_Noreplace", "#define _Noreplace app"),
    ("noreplace", "#define noreplace app"),
    (
        "hash_map",
        "#include <unordered_map>\n#define hash_map unordered_map",
    ),
    (
        "hash_set",
        "#include <unordered_set>\n#define hash_set unordered_set",
    ),
    ("clrscr", "#define clrscr() ((void)0)"),
    ("sleep", "#include <unistd.h>"),
    ("access", "#include <unistd.h>"),
    ("getcwd", "#include <unistd.h>"),
    (
        "mkdir",
        "#include <sys/stat.h>\n#define mkdir(path, ...) mkdir(path, 0777)",
    ),
    ("va_list", "#include <stdarg.h>"),
    ("va_start", "#include <stdarg.h>"),
    ("setlocale", "#include <locale.h>"),
    ("LC_ALL", "#include <locale.h>"),
    ("bool", "#include <stdbool.h>"),
    ("true", "#include <stdbool.h>"),
    ("false", "#include <stdbool.h>"),
    ("nullptr", "#define nullptr NULL"),
    ("alignof", "#include <stdalign.h>"),
    ("unreachable", "#define unreachable __builtin_unreachable"),
];

/// The headers that `bits/stdc++.h` adds to `common.h`, as far as a data-structures course needs.
const WHOLE_LIBRARY: &str = "array bitset cassert chrono climits complex deque fstream iomanip \
    iostream list map numeric queue random set sstream stack tuple unordered_map unordered_set vector";

/// Only gcc has a header that includes all the others. Students copy it into Visual Studio, and
/// not always into a folder called `bits`.
pub(super) fn whole_library(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let header = error.missing_header()?;
    if code::file_name(header) != "stdc++.h" || scene.draft.dialect.language == Language::C {
        return None;
    }
    let site = scene.site(error)?;
    let mut preamble = headers_first(scene);
    preamble.extend(WHOLE_LIBRARY.split_whitespace().map(include_if_there));
    Some(Repair {
        habit: Habit::Code(header.to_owned()),
        edits: vec![Edit::new(site.file, site.line, "")],
        preamble,
    })
}

pub(super) fn missing_definition(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    // An unknown keyword shows as a syntax error beside it.
    let on_line = scene.site(error).map(|site| site.code().to_owned());
    let is_meant = |name: &str| {
        let is_on_line = |line: &String| code::has_word(line, name);
        let is_keyword = name.starts_with('_');
        let is_unknown = error.is_undeclared()
            || error.is_undefined_reference()
            || regex!("not a member|no member named|too few arg").is_match(&error.text);
        (is_unknown && error.name() == Some(name))
            || (is_keyword && !error.is_linker && on_line.as_ref().is_some_and(is_on_line))
    };
    let is_new = |lines: &str| !scene.draft.preamble.iter().any(|it| it == lines);
    let mut all = DEFINITIONS.iter().copied();
    let (name, lines) = all.find(|(name, lines)| is_meant(name) && is_new(lines))?;
    let mut preamble = headers_first(scene);
    preamble.push(lines.to_owned());
    Some(Repair {
        habit: Habit::Code(name.to_owned()),
        edits: Vec::new(),
        preamble,
    })
}

/// Older libraries turn a stream into a pointer, which is null after a failure.
pub(super) fn stream_compared_with_null(_: &Scene, error: &Diagnostic) -> Option<Repair> {
    let is_it = regex!(
        r"(?:'operator[=!]='|binary expression) \(.*stream.*'(?:(?:long )*int|long|(?:std::)?nullptr_t)'"
    );
    let operators = "#include <ios>
        inline bool operator==(const std::ios &stream, const void *) { return stream.fail(); }
        inline bool operator!=(const std::ios &stream, const void *) { return !stream.fail(); }";
    is_it.is_match(&error.text).then(|| Repair {
        habit: Habit::Code("file == NULL".to_owned()),
        edits: Vec::new(),
        preamble: vec![operators.to_owned()],
    })
}

/// On Windows `max` and `min` are macros, which need no `std::` and take two different types.
pub(super) fn max_or_min(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let is_unknown = error.is_undeclared()
        || error.is_undefined_reference()
        || error.text.starts_with("no matching function");
    let name = error.name().filter(|_| is_unknown)?;
    let sign = match name.trim_start_matches('_') {
        "max" => '>',
        "min" => '<',
        _ => return None,
    };
    let mut edits = Vec::new();
    for (index, layout) in scene.files() {
        let mut own = layout.heads().filter_map(|(head, _)| layout.function(head));
        if own.any(|it| it.name == name && it.class.is_none()) {
            return None;
        }
        let bare = scene.draft.files[index].bare();
        for place in code::places_of(&bare, name) {
            let before = bare[..place.start].trim_end();
            let is_qualified = ["::", ".", "->"].iter().any(|it| before.ends_with(it));
            let arguments = bare[place.end..].trim_start().strip_prefix('(');
            if !is_qualified && arguments.is_some_and(|it| !it.trim_start().starts_with(')')) {
                edits.push(Edit::insert(index, place.start, RENAMED));
            }
        }
    }
    let mut repair = Repair::editing(Habit::Code(name.to_owned()), edits)?;
    // Unlike the Windows macro, this one evaluates each argument only once.
    let copies = "__typeof__((a) + 0) _a = (a); __typeof__((b) + 0) _b = (b);";
    let lines = format!("#define {RENAMED}{name}(a, b) ({{ {copies} _a {sign} _b ? _a : _b; }})");
    repair.preamble.push(lines);
    Some(repair)
}

/// Other compilers' headers include more of each other, so a program may leave some out. An error
/// inside a header comes from a student's macro or name that is defined before the `#include`.
pub(super) fn missing_headers(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let is_in_header = error.place.is_none() && !error.is_linker;
    // In C an undefined macro such as assert is treated as a function, which the linker cannot
    // find.
    let is_macro = error.is_undefined_reference()
        && regex!("^(?:assert|static_assert|offsetof|isnan)$").is_match(error.name()?);
    if error.missing_header().is_some() || !(error.is_undeclared() || is_in_header || is_macro) {
        return None;
    }
    let mut preamble = headers_first(scene);
    let hint = regex!("is defined in header '<(.+?)>'|include the header <(.+?)>");
    for found in error
        .notes
        .iter()
        .filter_map(|note| hint.captures(&note.text))
    {
        let (_, [header]) = found.extract();
        preamble.push(include_if_there(header));
    }
    Some(Repair {
        habit: Habit::WindowsDialect,
        edits: Vec::new(),
        preamble,
    })
}

/// The usual headers, and those that the program includes itself, before any of its own code.
fn headers_first(scene: &Scene) -> Vec<String> {
    let own = scene.draft.files.iter().flat_map(|file| file.includes());
    let own = own.filter_map(|line| match line.is_quoted {
        true => (line.path.ends_with("/iostream.h")).then(|| include_if_there("iostream")),
        false => Some(include_if_there(&line.path)),
    });
    let common = "#include \"common.h\"".to_owned();
    [common].into_iter().chain(own).collect()
}

/// The program may include it only under an `#if`. In gcc 4.9 there is no way to ask.
fn include_if_there(header: &str) -> String {
    format!(
        "#ifdef __has_include\n#if __has_include(<{header}>)\n#include <{header}>\n#endif\n#endif"
    )
}
