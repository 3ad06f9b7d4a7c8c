//! Reading in C, where a text needs an array of a fixed size.

use super::{Type, Variables, braced};
use crate::Language;
use crate::reads::{Item, Part, Reads, identifier};

/// The room for a text whose description gives no length.
const USUAL_WORD: i64 = 255;
const USUAL_LINE: i64 = 4095;

/// A longer array might not fit on the stack, which has only 1 MiB on Windows.
const LONGEST_ON_STACK: i64 = 10_000;

/// No input is this long, even if its description allows it.
const LONGEST: i64 = 16_000_000;

/// The definitions of `Word`, and of `Line` if it is needed.
pub(crate) fn types(reads: &Reads) -> Vec<String> {
    let word = Some(("Word", longest(reads, Type::Word)));
    let line = Some(("Line", longest(reads, Type::Line))).filter(|_| reads.has_lines());
    let define = |(name, length)| format!("typedef char {name}[{}];", length + 1);
    word.into_iter().chain(line).map(define).collect()
}

/// The statements that free the arrays of these parts.
pub(crate) fn frees(parts: &[Part]) -> Vec<String> {
    let mut lines = Vec::new();
    for part in parts {
        if let Part::Field(field) = part
            && let Some(count) = &field.count
        {
            for column in &field.columns {
                let name = identifier(&column.name, Language::C);
                if field.width.is_some() {
                    let count = super::code(count, Language::C);
                    lines.push(format!("for (i = 0; i < {count}; i++) free({name}[i]);"));
                }
                lines.push(format!("free({name});"));
            }
        }
    }
    lines
}

pub(super) fn statements(variables: &Variables, reads: &Reads) -> Vec<String> {
    let scan = |index: &str| {
        let formats = variables.each(|_, it| match it {
            Type::Int => "%d".to_owned(),
            Type::Long => "%lld".to_owned(),
            Type::Double => "%lf".to_owned(),
            Type::Word => format!("%{}s", longest(reads, it)),
            Type::Line => format!(" %{}[^\\r\\n]", longest(reads, it)),
        });
        let places = variables.each(|name, it| match it {
            Type::Word | Type::Line => format!("{name}{index}"),
            _ => format!("&{name}{index}"),
        });
        let (formats, count, places) = (formats.join(" "), places.len(), places.join(", "));
        vec![format!(
            "if (scanf(\"{formats}\", {places}) != {count}) return 1;"
        )]
    };
    let Some(count) = &variables.count else {
        let declarations = variables.runs("", |names, it| {
            let is_long = longest(reads, it) > LONGEST_ON_STACK;
            let storage = if is_long { "static " } else { "" };
            format!("{storage}{} {names};", type_name(it))
        });
        return [declarations, scan("")].concat();
    };
    let each_row = format!("for (i = 0; i < {count}; i++)");
    let Some(width) = &variables.width else {
        let arrays = variables.each(|name, it| {
            let item = type_name(it);
            format!("{item} *{name} = ({item} *){};", malloc(count, item))
        });
        return [arrays, braced(&each_row, scan("[i]"))].concat();
    };
    let (name, item) = (&variables.all[0].0, type_name(variables.all[0].1));
    let rows = malloc(count, &format!("{item} *"));
    let row = format!("{name}[i] = ({item} *){};", malloc(width, item));
    let cells = braced(&format!("for (j = 0; j < {width}; j++)"), scan("[i][j]"));
    let body = [vec!["int j;".to_owned(), row], cells].concat();
    let grid = format!("{item} **{name} = ({item} **){rows};");
    [vec![grid], braced(&each_row, body)].concat()
}

fn type_name(of: Type) -> &'static str {
    match of {
        Type::Int => "int",
        Type::Long => "long long",
        Type::Double => "double",
        Type::Word => "Word",
        Type::Line => "Line",
    }
}

fn malloc(count: &str, item: &str) -> String {
    if count.contains(['+', '-', '/']) {
        format!("malloc(({count}) * sizeof({item}))")
    } else {
        format!("malloc({count} * sizeof({item}))")
    }
}

/// The most bytes that a text of this type can have, and at least 15.
fn longest(reads: &Reads, wanted: Type) -> i64 {
    let usual = if wanted == Type::Line {
        USUAL_LINE
    } else {
        USUAL_WORD
    };
    let columns = reads.fields().flat_map(|field| {
        let columns = field.columns.iter();
        columns.filter(move |column| Type::of(field, column) == wanted)
    });
    let lengths = columns.filter_map(|column| match &column.item {
        Item::Number { .. } => None,
        Item::OneOf(words) => words.iter().map(|word| word.len() as i64).max(),
        Item::Text { length, .. } => {
            let most = length.max.as_ref().map(|it| it.span().1);
            let most = most.filter(|&it| it < i32::MAX.into());
            Some(most.map_or(usual, |it| it.min(LONGEST)))
        }
    });
    lengths.fold(15, i64::max)
}
