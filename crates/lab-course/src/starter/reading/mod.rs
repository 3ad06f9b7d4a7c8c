//! The statements with which a skeleton reads its input.

use itertools::Itertools;
use lab_kit::Lang;

use crate::Language;
use crate::reads::{
    Column, Expression, Field, Item, Part, Reads, ValueKind, identifier, string_literal,
};

mod c;
mod others;

pub(super) use c::{counter, defines, frees, types};

pub(super) fn lines(reads: &Reads, language: Language, lang: Lang) -> Vec<String> {
    let mut writer = Writer {
        reads,
        language,
        lang,
        loops: 0,
    };
    writer.parts(&reads.parts)
}

struct Writer<'a> {
    reads: &'a Reads,
    language: Language,
    lang: Lang,
    /// How many loops there have been. Each gets a variable of its own.
    loops: usize,
}

impl Writer<'_> {
    fn parts(&mut self, parts: &[Part]) -> Vec<String> {
        let one = |part: &Part| match part {
            Part::Field(field) => self.field(field),
            Part::Repeat { count, parts } => {
                let head = self.repetition(count);
                self.block(&head, parts)
            }
            Part::When { column, is, parts } => self.block(&self.condition(column, is), parts),
        };
        parts.iter().flat_map(one).collect()
    }

    fn field(&self, field: &Field) -> Vec<String> {
        let code = |it: &Expression| code(it, self.language);
        let variable = |column: &Column| {
            let name = identifier(&column.name, self.language);
            (name, Type::of(field, column))
        };
        let variables = Variables {
            all: field.columns.iter().map(variable).collect(),
            count: field.count.as_ref().map(code),
            width: field.width.as_ref().map(code),
        };
        match self.language {
            Language::C => c::statements(&variables, field, self.reads),
            Language::Cpp => others::in_cpp(&variables),
            Language::Java => others::in_java(&variables),
            Language::Python => others::in_python(&variables),
            Language::Rust => others::in_rust(&variables),
        }
    }

    fn repetition(&mut self, count: &Expression) -> String {
        self.loops += 1;
        let turn = match self.loops {
            1 => "turn".to_owned(),
            number => format!("turn{number}"),
        };
        let count = code(count, self.language);
        match self.language {
            Language::Python => format!("for {turn} in range({count}):"),
            Language::Rust => format!("for {turn} in 0..{count} {{"),
            // Old compilers for C allow no declaration in a `for`.
            Language::C => format!("int {turn};\nfor ({turn} = 0; {turn} < {count}; {turn}++) {{"),
            _ => format!("for (int {turn} = 0; {turn} < {count}; {turn}++) {{"),
        }
    }

    fn condition(&self, column: &Column, is: &str) -> String {
        let name = identifier(&column.name, self.language);
        let test = match (&column.item, self.language) {
            (Item::Number { .. }, _) => format!("{name} == {is}"),
            (_, Language::C) => format!("strcmp({name}, {}) == 0", string_literal(is)),
            (_, Language::Java) => format!("{name}.equals({})", string_literal(is)),
            _ => format!("{name} == {}", string_literal(is)),
        };
        match self.language {
            Language::Python => format!("if {test}:"),
            Language::Rust => format!("if {test} {{"),
            _ => format!("if ({test}) {{"),
        }
    }

    /// Variables that are read inside a block do not exist after it, so the TODO goes inside.
    fn block(&mut self, head: &str, parts: &[Part]) -> Vec<String> {
        let mut body = self.parts(parts);
        let todo = self.lang.pick(
            "TODO: carry out what has just been read.",
            "TODO：执行刚读入的这一步。",
        );
        if parts.iter().all(|part| matches!(part, Part::Field(_))) {
            body.push(comment(todo, self.language));
        }
        match self.language {
            Language::C => body.extend(frees(parts)),
            Language::Python if parts.is_empty() => body.push("pass".to_owned()),
            _ => {}
        }
        let end = (self.language != Language::Python).then(|| "}".to_owned());
        let head = head.lines().map(str::to_owned);
        head.chain(indented(body)).chain(end).collect()
    }
}

pub(super) fn comment(text: &str, language: Language) -> String {
    match language {
        Language::Python => format!("# {text}"),
        Language::Java | Language::Rust => format!("// {text}"),
        Language::C | Language::Cpp => format!("/* {text} */"),
    }
}

/// The variables of one field, spelled for one language.
struct Variables {
    all: Vec<(String, Type)>,
    count: Option<String>,
    /// For a grid of numbers, the length of a row.
    width: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Int,
    Long,
    Double,
    Word,
    Line,
}

impl Type {
    fn of(field: &Field, column: &Column) -> Type {
        match column.item {
            Item::Number { places: 1.., .. } => Type::Double,
            Item::Number { is_big: true, .. } => Type::Long,
            Item::Number { .. } => Type::Int,
            _ if field.kind == ValueKind::Line => Type::Line,
            _ => Type::Word,
        }
    }
}

impl Variables {
    /// One line for each variable.
    fn each(&self, line: impl Fn(&str, Type) -> String) -> Vec<String> {
        self.all.iter().map(|(name, it)| line(name, *it)).collect()
    }

    /// One line for each run of variables of one type. It gets them with `suffix` and commas.
    fn runs(&self, suffix: &str, line: impl Fn(&str, Type) -> String) -> Vec<String> {
        let runs = self.all.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let names = run.iter().map(|(name, _)| format!("{name}{suffix}"));
            line(&names.format(", ").to_string(), run[0].1)
        });
        runs.collect()
    }
}

fn code(count: &Expression, language: Language) -> String {
    let name = |name: &str| identifier(name, language);
    let code = count.code(&name, language == Language::Python);
    // The length of a Java array must be an `int`.
    if language == Language::Java && count.variables().iter().any(|it| it.is_big) {
        return format!("(int) ({code})");
    }
    code
}

/// A loop or another statement in braces.
fn braced(head: &str, body: Vec<String>) -> Vec<String> {
    let lines = [format!("{head} {{")].into_iter().chain(indented(body));
    lines.chain(["}".to_owned()]).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}
