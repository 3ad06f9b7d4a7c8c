//! Recognises the statements that read or print, and says in words what they transfer.

use std::ops::Range;

use lab_course::Language;
use lab_judge::regex;
use lab_kit::{Lang, text};
use lab_syntax::{Kind, Syntax, Token};

#[rustfmt::skip]
const PRINTERS: [&str; 9] = [
    "fprintf", "fputs", "print", "printf", "printf_s", "println", "putchar", "puts", "writeln",
];
/// These read into their arguments.
const SCANNERS: [&str; 5] = ["fscanf", "gets", "gets_s", "scanf", "scanf_s"];
/// These return what they read, or have other arguments too.
#[rustfmt::skip]
const READERS: [&str; 14] = [
    "_getch", "fgetc", "fgets", "fread", "getch", "getchar", "getline", "input", "nextDouble",
    "nextInt", "nextLine", "read_line", "readLine", "readline",
];

#[derive(Debug, PartialEq)]
pub(super) enum Transfer {
    /// Reads these variables.
    Input(String),
    /// Prints these expressions.
    Values(String),
    /// Prints fixed text, which is empty if it has no words.
    Message(String),
    /// Is best shown by its own code.
    Other(String),
}

impl Transfer {
    pub(super) fn of(syntax: &Syntax, range: Range<usize>) -> Option<Transfer> {
        let mut tokens = Vec::from_iter(syntax.tokens_in(range.clone()));
        tokens.pop_if(|last| last.text() == ";");
        let is_prefix = |it: &&Token| ["std", "::", "System", "out", "."].contains(&it.text());
        let (name, rest) = tokens[tokens.iter().take_while(is_prefix).count()..].split_first()?;
        let is_own = |name: &str| syntax.functions().any(|it| it.name == name);
        match name.text() {
            "cin" if name.is_before(&[">>"]) => return Some(input(syntax, &split(rest, ">>"))),
            "cout" if name.is_before(&["<<"]) => return Some(output(syntax, &split(rest, "<<"))),
            name if is_own(name) => return None,
            _ => {}
        }
        if let Some(mut items) = arguments(rest) {
            let name = name.text();
            match name {
                "fprintf" | "fscanf" | "writeln" if !items.is_empty() => drop(items.remove(0)),
                "fputs" | "gets_s" => items.truncate(1),
                _ => {}
            }
            if SCANNERS.contains(&name) {
                return Some(input(syntax, &items));
            }
            // A student's own `print` is often in another file.
            let is_library = name != "print" || !syntax.language().is_c_or_cpp();
            if PRINTERS.contains(&name) && is_library {
                return Some(output(syntax, &items));
            }
        }
        let is_reader = |it: &Token| {
            let is_library = it.text() != "input" || syntax.language() == Language::Python;
            READERS.contains(&it.text()) && it.is_before(&["("]) && is_library && !is_own(it.text())
        };
        tokens.iter().any(is_reader).then_some(())?;
        Some(match &split(&tokens, "=")[..] {
            [target, _] if !target.is_empty() => {
                // A declaration names a type first.
                let is_declaration = target.len() == 2 && target.iter().all(|it| it.is_word());
                input(syntax, &[&target[usize::from(is_declaration)..]])
            }
            _ => Transfer::Other(syntax.bare_code(range)),
        })
    }

    pub(super) fn label(&self, lang: Lang) -> String {
        match self {
            Transfer::Input(names) => text!("input {names}", "输入 {names}").render(lang),
            Transfer::Values(values) => text!("output {values}", "输出 {values}").render(lang),
            Transfer::Message(words) if words.is_empty() => {
                lang.pick("output a separator", "输出分隔符").to_owned()
            }
            Transfer::Message(words) => text!("output “{words}”", "输出“{words}”").render(lang),
            Transfer::Other(code) => code.clone(),
        }
    }
}

/// Whether `code` prints a request for input, and not a complaint or an item of a menu.
pub(super) fn is_prompt(code: &str) -> bool {
    regex!(r#"请(继续)?(依次)?(输入|选择)|"输入[^的]|(?i-u:"[ -~]*\b(input|enter)\b)"#)
        .is_match(code)
        && !regex!(r#"[误错]|(?i-u:error|invalid|wrong)|"[^"]*[0-9][.)、][^"]*""#).is_match(code)
}

/// The arguments, if `tokens` are a list in parentheses and nothing else.
fn arguments<'a, 't>(tokens: &'a [Token<'t>]) -> Option<Vec<&'a [Token<'t>]>> {
    let is_macro = tokens.first()?.text() == "!";
    let [opening, inside @ .., last] = &tokens[usize::from(is_macro)..] else {
        return None;
    };
    (opening.text() == "(" && opening.closing()?.range() == last.range())
        .then(|| split(inside, ","))
}

/// Splits at each `separator` that is not inside brackets.
fn split<'a, 't>(tokens: &'a [Token<'t>], separator: &str) -> Vec<&'a [Token<'t>]> {
    let mut bracketed_until = 0;
    let parts = tokens.split(|token| {
        let end = token.closing().map_or(0, |it| it.range().end);
        bracketed_until = bracketed_until.max(end);
        token.text() == separator && token.range().start >= bracketed_until
    });
    parts.filter(|part| !part.is_empty()).collect()
}

fn is_literal(item: &[Token]) -> bool {
    item.iter().all(|token| token.kind() == Kind::String)
}

fn code(syntax: &Syntax, item: &[Token]) -> String {
    syntax.bare_code(item[0].range().start..item[item.len() - 1].range().end)
}

fn input(syntax: &Syntax, items: &[&[Token]]) -> Transfer {
    let variables = items.iter().filter(|item| !is_literal(item));
    let names = variables.map(|item| code(syntax, item).trim_start_matches('&').to_owned());
    Transfer::Input(Vec::from_iter(names).join(", "))
}

fn output(syntax: &Syntax, items: &[&[Token]]) -> Transfer {
    let layout = [
        "endl",
        "setw",
        "setprecision",
        "fixed",
        "left",
        "right",
        "flush",
    ];
    let is_layout = |item: &[Token]| {
        let name = item.iter().find(|it| !["std", "::"].contains(&it.text()));
        let is_option = item[0].is_before(&["="]) && ["end", "sep"].contains(&item[0].text());
        is_option
            || name.is_some_and(|it| it.is_after(&["<<"]) || it.is_after(&["::"]))
                && name.is_some_and(|it| layout.contains(&it.text()))
    };
    let items = items.iter().filter(|item| !is_layout(item));
    let (literals, values): (Vec<&[Token]>, Vec<_>) = items.partition(|item| is_literal(item));
    let mut words = String::from_iter(literals.concat().iter().map(|token| token.text()));
    if !values.is_empty() {
        let values = Vec::from_iter(values.iter().map(|item| code(syntax, item)));
        return Transfer::Values(values.join(", "));
    }
    for layout in ["\\n", "\\t", "\\r", "\\a", "\""] {
        words = words.replace(layout, " ");
    }
    let words = words.trim_matches(|c: char| !c.is_alphanumeric() && !"()（）{}[]".contains(c));
    // The sign of a number is no decoration.
    let is_negative = |it: &Token| {
        it.text()
            .trim_start_matches('"')
            .starts_with(&format!("-{words}"))
    };
    let sign = if !words.is_empty() && literals.concat().iter().any(is_negative) {
        "-"
    } else {
        ""
    };
    Transfer::Message(format!(
        "{sign}{}",
        Vec::from_iter(words.split_whitespace()).join(" ")
    ))
}
