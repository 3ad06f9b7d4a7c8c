//! Which branches of `#if` and `#ifdef` a compiler would skip.

use std::collections::HashMap;

use super::code::blank;
use crate::regex;

/// An `#if` whose `#endif` has not come yet.
struct Open {
    is_skipping: bool,
    /// Whether one of its branches was certainly taken, so that the later ones are skipped.
    is_settled: bool,
}

/// What the compiler does with a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Code,
    Directive,
    Skipped,
}

/// Bare C or C++ with every line blanked that has another role than `wanted`. A macro counts as
/// defined only if this text defines it. Where a condition is too hard, no branch is skipped.
pub(super) fn only(wanted: Role, bare: &str) -> String {
    let mut kept = String::with_capacity(bare.len());
    let (mut macros, mut open) = (HashMap::new(), Vec::<Open>::new());
    let mut is_continued = false;
    for line in bare.split_inclusive('\n') {
        let is_skipped = open.iter().any(|it| it.is_skipping);
        let directive = line.trim().strip_prefix('#').map(str::trim_start);
        let is_directive = is_continued || directive.is_some();
        let role = match (is_skipped, is_directive) {
            (true, _) => Role::Skipped,
            (false, true) => Role::Directive,
            (false, false) => Role::Code,
        };
        if role == wanted {
            kept += line;
        } else {
            kept += &blank(line);
        }
        is_continued = is_directive && line.trim_end().ends_with('\\');

        let (keyword, rest) = first_word(directive.unwrap_or_default());
        match keyword {
            "define" if !is_skipped => macros.extend([first_word(rest)]),
            "undef" if !is_skipped => _ = macros.remove(rest),
            "if" | "ifdef" | "ifndef" => {
                let truth = truth(keyword, rest, &macros);
                open.push(Open {
                    is_skipping: truth == Some(false),
                    is_settled: truth == Some(true),
                });
            }
            "elif" | "else" => {
                let truth = truth(keyword, rest, &macros);
                if let Some(last) = open.last_mut() {
                    last.is_skipping = last.is_settled || truth == Some(false);
                    last.is_settled |= truth == Some(true);
                }
            }
            "endif" => _ = open.pop(),
            _ => {}
        }
    }
    kept
}

fn first_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim())
}

/// Whether the condition holds, or `None` if we cannot tell.
fn truth(keyword: &str, condition: &str, macros: &HashMap<&str, &str>) -> Option<bool> {
    if keyword == "else" {
        return Some(true);
    }
    let simple = regex!(r"^(!)?[( ]*(defined\b)?[( ]*([0-9A-Za-z_]+)[) ]*$").captures(condition)?;
    let (name, value) = (&simple[3], macros.get(&simple[3]).copied());
    let is_from_compiler = regex!(r"^(?:_?WIN|_MSC|__[a-z]|__GNUC|__MINGW|__STDC|__APPLE|true$)");
    if value.is_none() && is_from_compiler.is_match(name) {
        return None;
    }
    let holds = if keyword.ends_with("def") || simple.get(2).is_some() {
        value.is_some()
    } else if let Ok(number) = value.unwrap_or(name).parse::<i64>() {
        number != 0
    } else if value.is_none() {
        false
    } else {
        return None;
    };
    let is_negated = keyword == "ifndef" || simple.get(1).is_some();
    Some(holds != is_negated)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn only_what_may_be_compiled_is_kept() {
        for (lines, expected) in [
            ("#if 0;a;#if 1;b;#else;c;#endif;#else;d;#endif;e", "d e"),
            ("#ifdef TEST;a;#elif 1;b;#else;c;#endif", "b"),
            (
                "#define TEST;#ifdef TEST;a;#endif;#ifndef TEST;b;#endif",
                "a",
            ),
            ("#define ON 0;#if ON;a;#endif;#if !defined(ON);b;#endif", ""),
            ("#ifdef _WIN32;a;#else;b;#endif;#if N > 1;c;#endif", "a b c"),
            ("#define F \\;a;b;#endif", "b"),
        ] {
            let text = lines.replace(';', "\n");
            let kept = only(Role::Code, &text);
            assert_eq!(kept.len(), text.len());
            assert_eq!(kept.split_whitespace().join(" "), expected, "{lines}");
        }
    }
}
