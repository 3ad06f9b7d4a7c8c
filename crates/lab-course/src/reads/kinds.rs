//! The kinds of field, and the keys that each of them takes.

use itertools::Itertools;
use lab_cards::Card;
use lab_kit::{Text, text};
use toml::Value;

use super::description::{Bounds, Column, Field, Item, ValueKind, parse_decimal};
use super::expression::Expression;
use super::graph::Graph;
use super::keys::{self, Keys};
use super::parse::Scope;
use crate::Failure;

const KINDS: [(&str, ValueKind); 8] = [
    ("number", ValueKind::Number),
    ("big-number", ValueKind::Number),
    ("decimal", ValueKind::Decimal),
    ("word", ValueKind::Word),
    ("card", ValueKind::Word),
    ("line", ValueKind::Line),
    ("grid", ValueKind::Grid),
    ("edges", ValueKind::Edges),
];

/// A name's position, and how many names there are.
type Place = (usize, usize);

impl Scope {
    pub(super) fn field(&mut self, keys: &Keys) -> Result<Field, Failure> {
        let (kind_name, kind) = keys.required("kind", kind)?;
        let names = keys.required("names", |it| names(it, kind))?;
        let mut field = self.empty_field(keys, kind)?;
        for (index, name) in names.iter().enumerate() {
            let place = (index, names.len());
            let item = match (kind_name, &field.graph) {
                (_, Some(graph)) if index < 2 => number(graph.vertex_bounds(), 0, false),
                (_, Some(_)) => number(self.bounds(keys, (0, 1), 0)?, 0, false),
                ("decimal", _) => {
                    let places = keys.for_name("places", place, |it| keys::integer(it, 1, 9))?;
                    let places = places.unwrap_or(2) as u32;
                    number(self.bounds(keys, place, places)?, places, false)
                }
                ("card", _) => Item::OneOf(Card::deck().iter().map(Card::to_string).collect()),
                ("word" | "line", _) => self.text(keys, place, kind)?,
                ("grid", _) if field.width.is_none() => self.grid_row(keys, &field.once)?,
                _ => number(self.bounds(keys, place, 0)?, 0, kind_name == "big-number"),
            };
            let flag = |key| match kind {
                ValueKind::Edges if index < 2 => Ok(None),
                ValueKind::Edges => keys.optional(key, keys::boolean),
                ValueKind::Grid if field.width.is_none() => Ok(None),
                _ => keys.for_name(key, place, keys::boolean),
            };
            let label = keys.for_name("label", place, keys::label)?;
            let column = Column {
                name: name.clone(),
                id: self.columns,
                label: label.unwrap_or_else(|| Text::new(name, name).to_strings()),
                item,
                distinct: flag("distinct")?.unwrap_or(false),
                sorted: flag("sorted")?.unwrap_or(false),
            };
            check_order_rules(&field, &column)?;
            self.declare(&column)?;
            field.columns.push(column);
        }
        Ok(field)
    }

    /// A field with everything except its columns.
    fn empty_field(&self, keys: &Keys, kind: ValueKind) -> Result<Field, Failure> {
        let count = |key| keys.required(key, |it| self.count(it));
        let mut field = Field {
            kind,
            columns: Vec::new(),
            count: None,
            width: None,
            once: String::new(),
            graph: None,
            per_line: None,
            same_line: keys.flag("same_line")?,
            is_nested: self.depth > 0,
        };
        match kind {
            ValueKind::Grid => {
                field.count = Some(count("rows")?);
                if keys.has("alphabet") {
                    let once = keys.optional("once", visible_alphabet)?;
                    field.once = once.into_iter().flatten().unique().collect();
                } else {
                    field.width = Some(count("columns")?);
                }
            }
            ValueKind::Edges => {
                field.count = Some(count("count")?);
                field.graph = Some(Graph::new(count("vertices")?, keys)?);
            }
            ValueKind::Line => field.count = keys.optional("count", |it| self.count(it))?,
            _ => {
                field.count = keys.optional("count", |it| self.count(it))?;
                let per_line = keys.optional("per_line", |it| keys::integer(it, 1, 1_000_000))?;
                field.per_line = per_line.map(|it| it as usize);
            }
        }
        Ok(field)
    }

    fn bounds(&self, keys: &Keys, place: Place, places: u32) -> Result<Bounds, Failure> {
        let bound = |value: &Value| match value {
            _ if places == 0 => self.expression(value),
            Value::Float(number) => match parse_decimal(&number.to_string(), places) {
                Some(scaled) => Ok(Expression::Constant(scaled)),
                None => Err(text!(
                    "{number} is too large, or has more than {places} decimal places",
                    "{number} 太大，或者小数超过了 {places} 位",
                )
                .into()),
            },
            _ => {
                let unit = Expression::Constant(10_i64.pow(places));
                self.expression(value)?.operation('*', unit).simplified()
            }
        };
        let min = keys.for_name("min", place, bound)?;
        let max = keys.for_name("max", place, bound)?;
        in_order(Bounds { min, max }, "min", "max")
    }

    fn text(&self, keys: &Keys, place: Place, kind: ValueKind) -> Result<Item, Failure> {
        if kind == ValueKind::Word
            && let Some(words) = keys.optional("one_of", keys::words)?
        {
            return Ok(Item::OneOf(words.into_iter().unique().collect()));
        }
        let alphabet = keys.for_name("alphabet", place, |value| match keys::alphabet(value)? {
            line if kind == ValueKind::Line && line.iter().any(|&c| c != ' ') => Ok(line),
            _ => visible_alphabet(value),
        })?;
        let length = |key| keys.for_name(key, place, |it| self.length(it));
        let (min, max) = match length("length")? {
            Some(exact) => (Some(exact.clone()), Some(exact)),
            None => (length("min_length")?, length("max_length")?),
        };
        let min = min.or(Some(Expression::Constant(1)));
        let length = in_order(Bounds { min, max }, "min_length", "max_length")?;
        Ok(Item::Text { alphabet, length })
    }

    fn grid_row(&self, keys: &Keys, once: &str) -> Result<Item, Failure> {
        let mut alphabet = keys.required("alphabet", visible_alphabet)?;
        alphabet.retain(|&c| !once.contains(c));
        if alphabet.is_empty() {
            return Err(text!(
                "`alphabet` needs a character that is not in `once`",
                "`alphabet` 中至少要有一个字符不在 `once` 中",
            )
            .into());
        }
        let width = Some(keys.required("columns", |it| self.length(it))?);
        let (min, max) = (width.clone(), width);
        let (alphabet, length) = (Some(alphabet), Bounds { min, max });
        Ok(Item::Text { alphabet, length })
    }

    /// No text is empty, because a program that skips spaces could not read it.
    fn length(&self, value: &Value) -> Result<Expression, Failure> {
        let length = self.expression(value)?;
        if let Expression::Constant(number) = length {
            keys::integer(&number.into(), 1, i32::MAX.into())?;
        }
        Ok(length)
    }
}

fn kind(value: &Value) -> Result<(&'static str, ValueKind), Failure> {
    let name = keys::string(value)?;
    let kind = KINDS.into_iter().find(|(known, _)| *known == name);
    kind.ok_or_else(|| {
        let kinds = KINDS.map(|(name, _)| name).join(", ");
        text!(
            "there is no kind `{name}`; the kinds are {kinds}",
            "没有 `{name}` 这种类型；可用的类型有 {kinds}",
        )
        .into()
    })
}

fn names(value: &Value, kind: ValueKind) -> Result<Vec<String>, Failure> {
    let names = keys::words(value)?;
    match (kind, names.len()) {
        (ValueKind::Grid, 2..) => Err(text!("a grid has one name", "网格只能有一个名字").into()),
        (ValueKind::Edges, 1 | 4..) => Err(text!(
            "name the two ends of an edge, and then its weight if it has one, as in [\"u\", \"v\", \"w\"]",
            "应依次写出边的两个端点和权值（没有权值可不写）的名字，例如 [\"u\", \"v\", \"w\"]",
        )
        .into()),
        _ => Ok(names),
    }
}

/// A number gets 64 bits when it asks for them, and when a bound may not fit in 32.
fn number(bounds: Bounds, places: u32, is_big: bool) -> Item {
    let below = bounds.min.is_some() && bounds.span().0 < i32::MIN.into();
    let above = bounds.max.is_some() && bounds.span().1 > i32::MAX.into();
    let is_big = is_big || below || above;
    Item::Number {
        bounds,
        places,
        is_big,
    }
}

fn visible_alphabet(value: &Value) -> Result<Vec<char>, Failure> {
    let alphabet = keys::alphabet(value)?;
    if alphabet.contains(&' ') {
        return Err(text!(
            "only a `line` may have spaces, between its other characters",
            "只有 `line` 可以含有空格，且空格须夹在其他字符之间",
        )
        .into());
    }
    Ok(alphabet)
}

fn in_order(bounds: Bounds, min: &str, max: &str) -> Result<Bounds, Failure> {
    let (least, most) = bounds.span();
    if least > most {
        return Err(text!("`{min}` is above `{max}`", "`{min}` 大于 `{max}`").into());
    }
    Ok(bounds)
}

/// An array that is distinct or sorted is made as a whole, so all its items need the same bounds.
fn check_order_rules(field: &Field, column: &Column) -> Result<(), Failure> {
    let varies = field.has_bounds_from_its_row(column);
    if field.count.is_some() && (column.distinct || column.sorted) && varies {
        let name = &column.name;
        return Err(text!(
            "`{name}` cannot be distinct or sorted, because its bounds change from row to row",
            "`{name}` 的范围随各行而变，不能再要求 distinct 或 sorted",
        )
        .into());
    }
    Ok(())
}
