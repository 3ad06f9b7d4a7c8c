//! Reading in C, where a text needs an array of a fixed size.

use lab_kit::Lang;

use super::{Type, Variables, braced};
use crate::Language;
use crate::reads::{Column, Field, Item, Part, Reads, identifier};

/// The least room in a `Word`.
const SHORT_WORD: i64 = 15;

/// The room for a text whose description gives no length.
const USUAL_WORD: i64 = 255;
const USUAL_LINE: i64 = 4095;

/// A longer array might not fit on the stack, which has only 1 MiB on Windows.
const LONGEST_ON_STACK: i64 = 10_000;

/// No input is this long, even if its description allows it.
const LONGEST: i64 = 16_000_000;

/// What must come before the headers, for the statements that `read` the input.
pub(crate) fn defines(read: &[String], lang: Lang) -> Vec<String> {
    let define = lang.pick(
        "#define __USE_MINGW_ANSI_STDIO 1 /* So that Dev-C++ knows %lld. */",
        "#define __USE_MINGW_ANSI_STDIO 1 /* 让 Dev-C++ 也能识别 %lld。 */",
    );
    line_if(define, read, "%lld")
}

/// The declaration of `i`, if the statements that `read` the input count with it.
pub(crate) fn counter(read: &[String]) -> Vec<String> {
    line_if("int i;", read, "for (i = 0;")
}

fn line_if(line: &str, statements: &[String], have: &str) -> Vec<String> {
    let is_needed = statements.iter().any(|it| it.contains(have));
    Vec::from_iter(is_needed.then(|| line.to_owned()))
}

/// The definitions of `Word` and `Line`, if they are used.
pub(crate) fn types(reads: &Reads, lang: Lang) -> Vec<String> {
    let lengths = [Type::Word, Type::Line].map(|it| (type_name(it), shared_length(reads, it)));
    let statements = super::lines(reads, Language::C, Lang::En);
    let is_used = |name: &str| {
        let mut first_words = statements.iter().filter_map(|it| {
            let declaration = it.trim_start().trim_start_matches("static ");
            declaration.split(' ').next()
        });
        first_words.any(|word| word == name)
    };
    let needed = lengths.into_iter().filter(|&(name, _)| is_used(name));
    let about = lang.pick("A string of the input.", "存放读入的一个字符串。");
    let define = |(name, length)| format!("typedef char {name}[{}]; /* {about} */", length + 1);
    needed.map(define).collect()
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

pub(super) fn statements(variables: &Variables, field: &Field, reads: &Reads) -> Vec<String> {
    // The names of a field are all numbers, all words or all lines.
    let shared = shared_length(reads, variables.all[0].1);
    let length = field
        .columns
        .iter()
        .map(|it| longest(field, it))
        .fold(shared, i64::max);
    let scan = |index: &str| {
        let formats = variables.each(|_, it| match it {
            Type::Int => "%d".to_owned(),
            Type::Long => "%lld".to_owned(),
            Type::Double => "%lf".to_owned(),
            Type::Word => format!("%{length}s"),
            Type::Line => format!(" %{length}[^\\r\\n]"),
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
        let storage = if length > LONGEST_ON_STACK {
            "static "
        } else {
            ""
        };
        let declarations = if length > shared {
            variables.each(|name, _| format!("{storage}char {name}[{}];", length + 1))
        } else {
            variables.runs("", |names, it| {
                format!("{storage}{} {names};", type_name(it))
            })
        };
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

/// The room in a `Word` or a `Line`. It suits the arrays: a longer single text gets its own.
fn shared_length(reads: &Reads, wanted: Type) -> i64 {
    let arrays = reads.fields().filter(|field| field.count.is_some());
    let lengths = arrays.flat_map(|field| {
        let columns = field
            .columns
            .iter()
            .filter(move |it| Type::of(field, it) == wanted);
        columns.map(move |column| longest(field, column))
    });
    lengths.fold(if wanted == Type::Word { SHORT_WORD } else { 0 }, i64::max)
}

/// The most bytes that a text can have. It is 0 for a number.
fn longest(field: &Field, column: &Column) -> i64 {
    match &column.item {
        Item::Number { .. } => 0,
        Item::OneOf(words) => words.iter().map(|it| it.len() as i64).fold(0, i64::max),
        Item::Text { length, .. } => match length.max.as_ref().map(|it| it.span().1) {
            Some(most) if most < i32::MAX.into() => most.min(LONGEST),
            _ if Type::of(field, column) == Type::Line => USUAL_LINE,
            _ => USUAL_WORD,
        },
    }
}
