//! The statements with which a skeleton reads its input, in each language except Rust.

use itertools::Itertools;
use lab_kit::Lang;

use super::plan::{Field, Kind, Read};
use crate::Language;

pub(super) fn lines(reads: &[Read], language: Language, lang: Lang) -> Vec<String> {
    let one = |read: &Read| match (read, language) {
        (Read::Field(field), Language::C) => in_c(field),
        (Read::Field(field), Language::Cpp) => in_cpp(field),
        (Read::Field(field), Language::Java) => in_java(field),
        (Read::Field(field), _) => in_python(field),
        (Read::Repeat { repeat, reads }, _) => {
            block(repetition(repeat, language), reads, language, lang)
        }
        (Read::When { when, is, reads }, _) => {
            block(condition(when, is, language), reads, language, lang)
        }
    };
    reads.iter().flat_map(one).collect()
}

/// The C statements that free the arrays of these `reads`.
pub(super) fn frees(reads: &[Read]) -> impl Iterator<Item = String> {
    let arrays = reads.iter().flat_map(|read| match read {
        Read::Field(field) if field.count.is_some() => &field.names[..],
        _ => &[],
    });
    arrays.map(|name| format!("free({name});"))
}

fn repetition(count: &str, language: Language) -> String {
    match language {
        Language::Python => format!("for turn in range({count}):"),
        Language::Java => format!(
            "for (int turn = 0; turn < {}; turn++) {{",
            camel_case(count)
        ),
        Language::Cpp => format!("for (int turn = 0; turn < {count}; turn++) {{"),
        // Old compilers for C allow no declaration in a `for`.
        _ => format!("int turn;\nfor (turn = 0; turn < {count}; turn++) {{"),
    }
}

fn condition(name: &str, word: &str, language: Language) -> String {
    match language {
        Language::C => format!("if (strcmp({name}, \"{word}\") == 0) {{"),
        Language::Cpp => format!("if ({name} == \"{word}\") {{"),
        Language::Java => format!("if ({}.equals(\"{word}\")) {{", camel_case(name)),
        _ => format!("if {name} == \"{word}\":"),
    }
}

/// Variables that are read inside a block do not exist after it, so the TODO goes inside.
fn block(head: String, reads: &[Read], language: Language, lang: Lang) -> Vec<String> {
    let mut body = lines(reads, language, lang);
    let todo = lang.pick(
        "TODO: carry out what has just been read.",
        "TODO：执行刚读入的这一步。",
    );
    if reads.iter().all(|read| matches!(read, Read::Field(_))) {
        body.push(match language {
            Language::Python => format!("# {todo}"),
            Language::Java => format!("// {todo}"),
            _ => format!("/* {todo} */"),
        });
    }
    match language {
        Language::C => body.extend(frees(reads)),
        Language::Python if reads.is_empty() => body.push("pass".to_owned()),
        _ => {}
    }
    let end = (language != Language::Python).then(|| "}".to_owned());
    let body = body.into_iter().map(|line| format!("    {line}"));
    head.lines()
        .map(str::to_owned)
        .chain(body)
        .chain(end)
        .collect()
}

fn in_c(Field { kind, names, count }: &Field) -> Vec<String> {
    let (item, format, address) = match kind {
        Kind::Number => ("int", "%d", "&"),
        Kind::BigNumber => ("long long", "%lld", "&"),
        Kind::Word => ("Word", "%15s", ""),
    };
    let scan = |index: &str| {
        let formats = names.iter().map(|_| format).join(" ");
        let places = names
            .iter()
            .map(|name| format!("{address}{name}{index}"))
            .join(", ");
        format!(
            "if (scanf(\"{formats}\", {places}) != {}) return 1;",
            names.len()
        )
    };
    let Some(count) = count else {
        return vec![format!("{item} {};", names.join(", ")), scan("")];
    };
    let array = |name| format!("{item} *{name} = ({item} *)malloc({count} * sizeof({item}));");
    let each = [
        format!("for (i = 0; i < {count}; i++) {{"),
        format!("    {}", scan("[i]")),
        "}".to_owned(),
    ];
    names.iter().map(array).chain(each).collect()
}

fn in_cpp(Field { kind, names, count }: &Field) -> Vec<String> {
    let item = match kind {
        Kind::Number => "int",
        Kind::BigNumber => "long long",
        Kind::Word => "std::string",
    };
    let scan = |index: &str| {
        format!(
            "std::cin{};",
            names
                .iter()
                .map(|name| format!(" >> {name}{index}"))
                .join("")
        )
    };
    let Some(count) = count else {
        return vec![format!("{item} {};", names.join(", ")), scan("")];
    };
    let arrays = names
        .iter()
        .map(|name| format!("{name}({count})"))
        .join(", ");
    vec![
        format!("std::vector<{item}> {arrays};"),
        format!("for (int i = 0; i < {count}; i++) {{"),
        format!("    {}", scan("[i]")),
        "}".to_owned(),
    ]
}

fn in_java(Field { kind, names, count }: &Field) -> Vec<String> {
    let (item, next) = match kind {
        Kind::Number => ("int", "input.nextInt()"),
        Kind::BigNumber => ("long", "input.nextLong()"),
        Kind::Word => ("String", "input.next()"),
    };
    let names = names.iter().map(|name| camel_case(name));
    let Some(count) = count.as_deref().map(camel_case) else {
        return names
            .map(|name| format!("{item} {name} = {next};"))
            .collect();
    };
    let arrays = names
        .clone()
        .map(|name| format!("{item}[] {name} = new {item}[{count}];"));
    let each = names.map(|name| format!("    {name}[i] = {next};"));
    let head = format!("for (int i = 0; i < {count}; i++) {{");
    arrays
        .chain([head])
        .chain(each)
        .chain(["}".to_owned()])
        .collect()
}

fn in_python(Field { kind, names, count }: &Field) -> Vec<String> {
    let (item, next) = match kind {
        Kind::Number | Kind::BigNumber => ("int", "int(next(items))"),
        Kind::Word => ("str", "next(items)"),
    };
    match (count, &names[..]) {
        (None, _) => names
            .iter()
            .map(|name| format!("{name} = {next}"))
            .collect(),
        (Some(count), [name]) => vec![format!("{name} = [{next} for _ in range({count})]")],
        (Some(count), _) => {
            let lists = names
                .iter()
                .map(|name| format!("{name}: list[{item}] = []"));
            let each = names
                .iter()
                .map(|name| format!("    {name}.append({next})"));
            lists
                .chain([format!("for _ in range({count}):")])
                .chain(each)
                .collect()
        }
    }
}

fn camel_case(text: &str) -> String {
    let mut parts = text.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        let (initial, rest) = part.split_at(part.len().min(1));
        whole + &initial.to_uppercase() + rest
    })
}
