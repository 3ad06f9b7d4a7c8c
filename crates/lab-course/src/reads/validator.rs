//! The description as a Python program, for judges that check their inputs.

use itertools::Itertools;

use super::description::{Bounds, Column, Field, Item, Part, ValueKind};
use super::expression::Expression;
use super::{Reads, identifier, string_literal};
use crate::Language;

const HEAD: &str =
    "\"\"\"What a valid input is. cardlab wrote this from the problem's `reads`.\"\"\"

from reader import Reader


def validate(reader: Reader) -> None:";

impl Reads {
    /// The text of `validator.py`. It needs the `reader.py` of an exported package beside it.
    pub fn validator(&self) -> String {
        block(HEAD.to_owned(), statements(&self.parts)).join("\n") + "\n"
    }
}

fn statements(parts: &[Part]) -> Vec<String> {
    let one = |part: &Part| match part {
        Part::Field(field) => field_statements(field),
        Part::Repeat { count, parts } => repeated(count, statements(parts)),
        Part::When { parts, .. } if parts.is_empty() => Vec::new(),
        Part::When { column, is, parts } => {
            let is = match column.item {
                Item::Number { .. } => is.clone(),
                _ => string_literal(is),
            };
            block(format!("if {} == {is}:", name(column)), statements(parts))
        }
    };
    parts.iter().flat_map(one).collect()
}

/// A name holds its latest item. Where a rule needs all of them, they are in the list `_name`.
fn field_statements(field: &Field) -> Vec<String> {
    let read = |column| format!("{} = {}", name(column), call(field, column));
    let mut row = field.columns.iter().map(read).collect_vec();
    let Some(count) = &field.count else {
        let list = |has_rule: fn(&&Column) -> bool| {
            let names = field.columns.iter().filter(has_rule).map(name).join(", ");
            (!names.is_empty()).then(|| format!("[{names}]"))
        };
        row.extend(order_rules(list(|it| it.distinct), list(|it| it.sorted)));
        return row;
    };
    let list = |column| format!("_{}", name(column));
    let (mut lists, mut rules) = (Vec::new(), Vec::new());
    for (index, column) in field.columns.iter().enumerate() {
        let is_vertex = field.graph.is_some() && index < 2;
        if column.distinct || column.sorted || is_vertex || !field.once.is_empty() {
            let item = if let Item::Number { .. } = column.item {
                "int"
            } else {
                "str"
            };
            lists.push(format!("{}: list[{item}] = []", list(column)));
            row.push(format!("{}.append({})", list(column), name(column)));
        }
        let list_if = |has_rule: bool| has_rule.then(|| list(column));
        rules.extend(order_rules(
            list_if(column.distinct),
            list_if(column.sorted),
        ));
    }
    if !field.once.is_empty() {
        let (rows, once) = (list(&field.columns[0]), string_literal(&field.once));
        rules.push(format!("reader.require_once({rows}, {once})"));
    }
    if let Some(graph) = &field.graph {
        let ends = format!("{}, {}", list(&field.columns[0]), list(&field.columns[1]));
        let directed = if graph.directed { "True" } else { "False" };
        let checks = [
            (!graph.loops, format!("no_loops({ends})")),
            (
                !graph.repeats,
                format!("no_repeats({ends}, directed={directed})"),
            ),
            (
                graph.connected,
                format!("connected({ends}, {})", code(&graph.vertices)),
            ),
            (
                graph.acyclic,
                format!("acyclic({ends}, directed={directed})"),
            ),
        ];
        let needed = checks.into_iter().filter(|(applies, _)| *applies);
        rules.extend(needed.map(|(_, check)| format!("reader.require_{check}")));
    }
    if let Some(width) = &field.width {
        row = repeated(width, row);
    }
    [lists, repeated(count, row), rules].concat()
}

fn order_rules(distinct: Option<String>, sorted: Option<String>) -> impl Iterator<Item = String> {
    let distinct = distinct.map(|list| format!("reader.require_different({list})"));
    distinct
        .into_iter()
        .chain(sorted.map(|list| format!("reader.require_sorted({list})")))
}

/// The call that reads one item.
fn call(field: &Field, column: &Column) -> String {
    let range = |Bounds { min, max }: &Bounds| {
        let bound =
            |it: &Option<Expression>, missing: i64| it.as_ref().map_or(missing.to_string(), code);
        format!("{}, {}", bound(min, i64::MIN), bound(max, i64::MAX))
    };
    match &column.item {
        Item::Number {
            bounds, places: 0, ..
        } => format!("reader.number({})", range(bounds)),
        Item::Number { bounds, places, .. } => {
            format!("reader.decimal({places}, {})", range(bounds))
        }
        Item::OneOf(words) => {
            let words = words.iter().map(|it| string_literal(it)).join(", ");
            format!("reader.one_of({words})")
        }
        Item::Text { alphabet, length } => {
            let method = if field.kind == ValueKind::Line {
                "line"
            } else {
                "word"
            };
            let alphabet = alphabet
                .as_ref()
                .map(|it| it.iter().unique().join("") + &field.once);
            let alphabet = alphabet.map(|it| format!(", {}", string_literal(&it)));
            format!(
                "reader.{method}({}{})",
                range(length),
                alphabet.unwrap_or_default()
            )
        }
    }
}

fn repeated(count: &Expression, body: Vec<String>) -> Vec<String> {
    block(format!("for _ in reader.times({}):", code(count)), body)
}

fn block(head: String, mut body: Vec<String>) -> Vec<String> {
    if body.is_empty() {
        body.push("pass".to_owned());
    }
    let body = body.into_iter().map(|line| format!("    {line}"));
    [head].into_iter().chain(body).collect()
}

fn name(column: &Column) -> String {
    identifier(&column.name, Language::Python)
}

fn code(expression: &Expression) -> String {
    expression.code(&|name| identifier(name, Language::Python), true)
}
