//! Repairs that only rewrite one line in an equivalent way.

use regex::Regex;

use super::{Diagnostic, Edit, Habit, Repair, Scene};

use crate::source::code;
use crate::{Language, regex};

/// If an error matches `error`, whatever matches `code` on its line is replaced. The replacement
/// must mean the same, even for a second match on the line that has no error.
struct Spelling {
    /// How it is listed among what was tolerated.
    habit: &'static str,
    error: &'static str,
    code: &'static str,
    replacement: &'static str,
}

const SPELLINGS: &[Spelling] = &[
    Spelling {
        habit: "T::type",
        error: "need 'typename' before|missing 'typename'",
        code: r"(typename\s+)?((?:\w+(?:\s*<(?:[^<>;]|<[^<>;]*>)*>)?\s*::\s*)+\w+[\s*&]+\w)",
        replacement: "typename $2",
    },
    // clang does not always see what is missing.
    Spelling {
        habit: "T::type",
        error: "^expected ';' (?:after expression|in 'for')",
        code: r"^(\s*(?:for\s*\()?)([\w:]+<[^;=]*>::\w+\s+\w)",
        replacement: "${1}typename $2",
    },
    Spelling {
        habit: "List<int>::f",
        error: "requires 'template<>'",
        code: r"^\s*\w",
        replacement: "template <> $0",
    },
    Spelling {
        habit: "exception(\"…\")",
        error: r"exception::exception\(|(?:initialization of|to) '(?:std::)?exception'",
        code: r"(throw\s+(?:new\s+)?)(?:std::)?exception(\s*\()",
        replacement: "${1}std::runtime_error$2",
    },
    Spelling {
        habit: "for each",
        error: "before 'each'|after 'for'",
        code: r"\bfor\s+each\s*(\(.*?\s)in\b",
        replacement: "for $1:",
    },
    Spelling {
        habit: "unsigned int(…)",
        error: "before '(?:unsigned|long)'|for function-style cast",
        code: r"\b((?:unsigned|long)(?:\s+(?:int|char|short|long|double))+)\s*\(",
        replacement: "($1)(",
    },
    Spelling {
        habit: "const N = 1",
        error: "does not name a type|type specifier is required",
        code: r"\b(const|static)\s+(\w+\s*[=;])",
        replacement: "$1 int $2",
    },
    Spelling {
        habit: "List<T>::List<T>",
        error: "names the (?:con|de)structor|template-id not allowed|cannot have template arguments",
        code: r"(>\s*::\s*~?\s*\w+)\s*<[^<>]*>(\s*\()",
        replacement: "$1$2",
    },
    // A friend is then missing its `template`, which the next run repairs.
    Spelling {
        habit: "operator<< <>",
        error: "^template-id|^expected|as non-function|specialization|no candidate function",
        code: r"(\boperator\s*(?:<<|>>|[-+*=!]=?)\s*)<[\w\s,]*>(\s*\()",
        replacement: "$1$2",
    },
    Spelling {
        habit: "sizeof Node",
        error: "expected (?:primary-)?expression|parentheses around type name",
        code: r"\bsizeof\s+((?:struct\s+)?\w+)(\s*[),;*/])",
        replacement: "sizeof($1)$2",
    },
    Spelling {
        habit: "new (Node *)[n]",
        error: "array bound forbidden|postfix '|^expected|cannot initialize",
        code: r"\bnew\s*\(([\w\s<>*]+)\)\s*\[",
        replacement: "new $1[",
    },
    Spelling {
        habit: "what() const",
        error: "looser (?:exception|throw)|different exception spec|more lax than base",
        code: r"(\bwhat\s*\(\s*\)\s*const)(\s*(?:override|[;{]|$))",
        replacement: "$1 throw()$2",
    },
    Spelling {
        habit: "int items[];",
        error: "flexible array member",
        code: r"\[\s*\](\s*;)",
        replacement: "[0]$1",
    },
    Spelling {
        habit: "1i64",
        error: r#"(?i)(?:""|suffix .)u?i64"#,
        code: r"\b([0-9]+[uU]?)[iI]64\b",
        replacement: "${1}LL",
    },
    Spelling {
        habit: "T &r = T()",
        error: "cannot bind non-const lvalue reference of type '[^*]*&' to an rvalue",
        code: r"^(\s*[A-Za-z][\w:<>, ]*)&(\s*\w+\s*=)",
        replacement: "$1&&$2",
    },
    Spelling {
        habit: "(T *)p = …",
        error: "lvalue required as left operand|assignment to cast",
        code: r"(^\s*|[;{]\s*)\([\w\s]+\**\s*\)(\s*[\w*][\w.>\[\]-]*\s*=[^=])",
        replacement: "$1$2",
    },
    Spelling {
        habit: "static",
        error: "static declaration of .* follows non-static",
        code: r"^\s*static\b",
        replacement: "",
    },
    Spelling {
        habit: "constexpr",
        error: "constexpr|^expected .* before '(?:int|unsigned|size_t)'",
        code: r"(?:static\s+)?\bconstexpr\s+(?:int|unsigned|size_t)\s+([^;\[]+);",
        replacement: "enum { $1 };",
    },
    Spelling {
        habit: "constexpr",
        error: "'constexpr'|^expected ';' before",
        code: r"\bconstexpr\b",
        replacement: "const",
    },
    Spelling {
        habit: "\"C:\\Users\"",
        error: "incomplete universal character name|used with no following hex digits",
        code: r"([^\\])\\([Uux])([^0-9A-Fa-f]|[0-9A-Fa-f]{1,3}[^0-9A-Fa-f])",
        replacement: "$1$2$3",
    },
    Spelling {
        habit: "Ctrl-Z",
        error: r"stray '\\32'",
        code: "\x1A",
        replacement: "",
    },
];

/// In `p > 0` the zero is made a pointer. Only the comparison with the error is changed, since
/// another on its line may be of integers.
pub(super) fn pointer_above_zero(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let site = scene.site(error)?;
    let is_it = regex!("ordered comparison (?:of pointer with|between pointer and)");
    let rest = &site.layout.code[site.offset..];
    let found = regex!(r"^[<>]=?\s*(0|NULL)\b").captures(rest);
    let zero = found.filter(|_| is_it.is_match(&error.text))?.get(1)?;
    let edit = Edit::insert(site.file, site.offset + zero.start(), "(void *)");
    Repair::editing(Habit::Code("p > 0".to_owned()), vec![edit])
}

pub(super) fn respell(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    if error.is_undefined_reference() {
        return define_inline(scene, error);
    }
    let site = scene.site(error)?;
    let line = &scene.draft.files[site.file].text[site.line.clone()];
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    SPELLINGS.iter().find_map(|spelling| {
        let is_for_c_only = spelling.habit == "constexpr";
        if (is_for_c_only && scene.draft.dialect.language != Language::C)
            || !pattern(spelling.error).is_match(&error.text)
        {
            return None;
        }
        let mut edits = Vec::new();
        for found in pattern(spelling.code).captures_iter(line) {
            let (old, mut new) = (found.get_match(), String::new());
            found.expand(spelling.replacement, &mut new);
            let range = site.line.start + old.start()..site.line.start + old.end();
            edits.extend((new != old.as_str()).then(|| Edit::new(site.file, range, new)));
        }
        Repair::editing(Habit::Code(spelling.habit.to_owned()), edits)
    })
}

/// Visual C++ emits a definition for an inline function in C, and for a constant in a class.
/// Without optimisation gcc emits neither, so the linker cannot find them.
fn define_inline(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let name = error.name()?;
    let (pattern, keyword) = match scene.draft.dialect.language {
        Language::C => (regex!(r"\binline\s[\w\s*]*?(\w+)\s*\("), "static "),
        _ => (
            regex!(r"\b(?:static\s+const|const\s+static)\s[\w\s]*?(\w+)\s*="),
            "inline ",
        ),
    };
    let mut edits = Vec::new();
    for (index, layout) in scene.files() {
        for found in pattern
            .captures_iter(&layout.code)
            .filter(|it| &it[1] == name)
        {
            let start = found.get_match().start();
            let is_done = code::has_word(&found[0], keyword.trim())
                || layout.code[..start].ends_with(keyword);
            edits.extend((!is_done).then(|| Edit::insert(index, start, keyword)));
        }
    }
    Repair::editing(Habit::Code("inline".to_owned()), edits)
}
