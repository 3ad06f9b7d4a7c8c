//! Chooses one way to write each statement, and removes its types.

use lab_course::Language;
use lab_syntax::Kind;

use super::Word;
use super::words::{bracketed, find, outermost, paired};

/// The words that may stand before a name in a statement that declares nothing.
#[rustfmt::skip]
pub(super) const COMMANDS: [&str; 13] = [
    "assert", "break", "continue", "del", "delete", "global", "goto", "new", "nonlocal", "raise",
    "return", "throw", "yield",
];
/// Each operator, and the assignment that is made from it.
const UPDATES: [(&str, &str); 6] = [
    ("+", "+="),
    ("-", "-="),
    ("*", "*="),
    ("/", "/="),
    ("//", "//="),
    ("%", "%="),
];

/// Returns the variable that a statement declares, and its normal form. `is_declaring` says that
/// it follows the comma of a declaration.
pub(super) fn statement<'a>(
    words: &[Word<'a>],
    language: Language,
    is_declaring: bool,
) -> (Option<&'a str>, Vec<Word<'a>>) {
    let (declared, words) = match language {
        Language::Python => python_declaration(words),
        Language::Rust => rust_declaration(words),
        _ => c_declaration(words, is_declaring),
    };
    (declared, assignment(expression(&words)))
}

/// `Node *p = q` becomes `p = q`.
fn c_declaration<'a>(words: &[Word<'a>], is_declaring: bool) -> (Option<&'a str>, Vec<Word<'a>>) {
    let is_of_type = |index: usize, word: &Word| match word.text {
        "[" => words.get(index + 1).is_some_and(|it| it.text == "]"),
        "*" | "&" | "::" | "." | ":" => true,
        _ => word.is_name_or_keyword() && !word.is_any(&COMMANDS),
    };
    let start = outermost(words).take_while(|&(index, word)| is_of_type(index, word));
    let named = start.filter(|(_, word)| word.is_name_or_keyword());
    let named: Vec<usize> = named.map(|(index, _)| index).collect();
    let is_qualified = |at: usize| words[at - 1].is_any(&[".", "::", ":"]);
    let name = match named[..] {
        [name] if is_declaring => name,
        [_, .., name] if !is_qualified(name) => name,
        _ => return (None, words.to_vec()),
    };
    let value = find(&words[name..], &["="]).map(|at| &words[name + at..]);
    let statement = value.map(|value| [&words[name..=name], value].concat());
    (Some(words[name].text), statement.unwrap_or_default())
}

/// `let mut p: usize = q` becomes `p = q`. `return p` becomes `p`, as at the end of a function.
fn rust_declaration<'a>(words: &[Word<'a>]) -> (Option<&'a str>, Vec<Word<'a>>) {
    match find(words, &["let", "const", "static"]) {
        Some(keyword) if keyword < 3 => without_type(&words[keyword + 1..]),
        _ if words.len() > 1 && words[0].text == "return" => (None, words[1..].to_vec()),
        _ => (None, words.to_vec()),
    }
}

/// In Python, assigning to a name declares it.
fn python_declaration<'a>(words: &[Word<'a>]) -> (Option<&'a str>, Vec<Word<'a>>) {
    match words {
        [name, next, ..] if name.is_name() && next.is_any(&["=", ":"]) => without_type(words),
        _ => (None, words.to_vec()),
    }
}

fn without_type<'a>(words: &[Word<'a>]) -> (Option<&'a str>, Vec<Word<'a>>) {
    let pattern = &words[..find(words, &[":", "="]).unwrap_or(words.len())];
    let name = pattern.iter().rfind(|it| it.is_name()).map(|it| it.text);
    let statement = find(words, &["="]).map(|at| [pattern, &words[at..]].concat());
    (name, statement.unwrap_or_default())
}

/// The normal form of an expression. Only the parentheses of calls are kept.
pub(super) fn expression<'a>(mut words: &[Word<'a>]) -> Vec<Word<'a>> {
    let mut kept: Vec<Word> = Vec::with_capacity(words.len());
    let mut are_calls = Vec::new();
    while let Some((&word, mut rest)) = words.split_first() {
        let last = kept.last().copied();
        match word.text {
            "(" if last.is_some_and(|it| it.text == "sizeof") => rest = bracketed(words).1,
            "(" if last.is_some_and(|it| it.is_name()) => {
                are_calls.push(true);
                kept.push(word);
            }
            "(" if is_cast(words) => rest = bracketed(words).1,
            "(" => are_calls.push(false),
            ")" => kept.extend((are_calls.pop() == Some(true)).then_some(word)),
            // Formatters add a comma after the last item of a list.
            "," if rest.first().is_some_and(|it| it.is_any(&[")", "]", "}"])) => {}
            "System" if rest.len() > 3 && rest[1].text == "out" => rest = &rest[3..],
            "std" | "::" | "mut" | "const" | "struct" => {}
            "!" if last.is_some_and(|it| it.is_name()) => {}
            _ if word.kind == Kind::String && last.is_some_and(|it| it.kind == Kind::String) => {}
            _ if last.is_some_and(|it| it.text == "sizeof") && is_operand(word) => {}
            "->" => kept.push(word.symbol(".")),
            "NULL" | "nullptr" | "null" | "None" | "false" | "False" | "FALSE" => {
                kept.push(word.changed("0", Kind::Number));
            }
            "true" | "True" | "TRUE" => kept.push(word.changed("1", Kind::Number)),
            _ => kept.push(Word {
                is_field: last.is_some_and(|it| it.text == "."),
                ..word
            }),
        }
        words = rest;
    }
    facing_left(paired(kept))
}

fn is_operand(word: Word) -> bool {
    word.is_name() || (word.text == "*" && word.kind == Kind::Symbol)
}

/// Whether `words` starts with something like `(int)` or `(Node *)`.
fn is_cast(words: &[Word]) -> bool {
    let (inside, rest) = bracketed(words);
    let is_type = inside.first().is_some_and(Word::is_name_or_keyword)
        && (inside.iter().skip_while(|it| it.is_name_or_keyword())).all(|it| it.text == "*");
    let is_before_value = |it: &Word| it.is_name() || it.kind == Kind::Number || it.text == "(";
    is_type && rest.first().is_some_and(is_before_value)
}

/// `a > b` becomes `b < a`, and `0 == a` becomes `a == 0`.
fn facing_left(words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    let at = find(&words, &[">", ">=", "==", "!="]);
    let is_simple = find(&words, &["&&", "||", "and", "or", "?", "=", "return"]).is_none();
    let Some(at) = at.filter(|_| is_simple) else {
        return words;
    };
    let mirrored = match words[at].text {
        ">" => "<",
        ">=" => "<=",
        same if at == 1 && words[0].kind == Kind::Number => same,
        _ => return words,
    };
    [
        &words[at + 1..],
        &[words[at].symbol(mirrored)],
        &words[..at],
    ]
    .concat()
}

/// `i++`, `++i` and `i = i + 1` become `i += 1`. One that changes nothing becomes empty.
fn assignment(words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    let is_step = |word: &Word| word.is_any(&["++", "--"]);
    let words = match (&words[..], find(&words, &["="])) {
        ([step, target @ ..] | [target @ .., step], None) if is_step(step) => {
            let operator = step.symbol(if step.text == "++" { "+=" } else { "-=" });
            [target, &[operator, step.changed("1", Kind::Number)]].concat()
        }
        (_, Some(at)) => {
            let (target, value) = (&words[..at], &words[at + 1..]);
            let repeats =
                value.len() >= at && target.iter().zip(value).all(|(a, b)| a.text == b.text);
            let update = |word: &Word| UPDATES.iter().find(|it| it.0 == word.text);
            match repeats.then(|| value[at..].split_first()) {
                Some(None) => Vec::new(),
                Some(Some((operator, rest))) => match update(operator) {
                    Some(&(_, update)) => [target, &[operator.symbol(update)], rest].concat(),
                    None => words,
                },
                None => words,
            }
        }
        _ => words,
    };
    match &words[..] {
        [.., operator, last] if operator.is_any(&["+=", "-="]) && last.text == "0" => Vec::new(),
        [.., operator, last] if operator.is_any(&["*=", "/="]) && last.text == "1" => Vec::new(),
        _ => words,
    }
}

/// The value of a test that is always the same, such as `0`, `1 > 2` or `0 && ready`.
pub(super) fn constant(test: &[Word]) -> Option<bool> {
    let number = |word: &Word| word.text.parse::<u64>().ok();
    match test {
        [only] => Some(number(only)? != 0),
        [not, only] if not.is_any(&["!", "not"]) => Some(number(only)? == 0),
        [zero, and, ..] | [.., and, zero] if zero.text == "0" && and.is_any(&["&&", "and"]) => {
            find(test, &["||", "or"]).is_none().then_some(false)
        }
        [left, operator, right] => {
            let order = number(left)?.cmp(&number(right)?);
            match operator.text {
                "<" => Some(order.is_lt()),
                "<=" => Some(order.is_le()),
                "==" => Some(order.is_eq()),
                "!=" => Some(order.is_ne()),
                _ => None,
            }
        }
        _ => None,
    }
}
