//! What a description consists of, once it has been checked.
//!
//! Every field is a table with a column for each name. Without a count it has one row. A grid of
//! characters is a column of words, and an edge list has two columns of vertex numbers.

use std::sync::Arc;

use lab_kit::Text;

use super::expression::{Expression, Known};
use super::graph::Graph;
use crate::Failure;

#[derive(Debug, Clone)]
pub(crate) enum Part {
    Field(Arc<Field>),
    /// Parts that are repeated, and are processed as they are read.
    Repeat {
        count: Expression,
        parts: Vec<Part>,
    },
    /// Parts that appear only when an earlier word or integer equals `is`.
    When {
        column: Column,
        is: String,
        parts: Vec<Part>,
    },
}

/// What a part of an input holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    /// Integers.
    Number,
    /// Numbers with a decimal point.
    Decimal,
    /// Text without spaces, such as a card.
    Word,
    /// Lines of text, which may have spaces.
    Line,
    /// A grid. Each item is a number, or a whole row of characters.
    Grid,
    /// The edges of a graph. Each row is two vertex numbers, and perhaps a weight.
    Edges,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) kind: ValueKind,
    pub(crate) columns: Vec<Column>,
    /// The number of rows. With it, the names are arrays.
    pub(crate) count: Option<Expression>,
    /// For a grid of numbers, how many there are in each row.
    pub(crate) width: Option<Expression>,
    /// For a grid of characters, those that appear exactly once.
    pub(super) once: String,
    pub(super) graph: Option<Graph>,
    /// How many items are printed on a line, if not the usual number.
    pub(super) per_line: Option<usize>,
    /// Whether it is printed on the line of the part before it.
    pub(super) same_line: bool,
    /// Whether it is inside a `repeat` or a `when`.
    pub(super) is_nested: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub(crate) name: String,
    /// Its position among all the columns of the description.
    pub(super) id: usize,
    pub(super) label: Text<String>,
    pub(crate) item: Item,
    /// In an array, these two compare its items. Otherwise they compare the field's names.
    pub(super) distinct: bool,
    pub(super) sorted: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Item {
    /// A decimal is kept as an integer: with two `places`, 1.5 is 150. So are its bounds.
    Number {
        bounds: Bounds,
        places: u32,
        is_big: bool,
    },
    OneOf(Vec<String>),
    Text {
        alphabet: Option<Vec<char>>,
        length: Bounds,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Bounds {
    pub(crate) min: Option<Expression>,
    pub(crate) max: Option<Expression>,
}

impl Bounds {
    /// A missing bound allows any 64-bit integer.
    pub(super) fn values(&self, known: &Known) -> Result<(i64, i64), Failure> {
        let min = self.min.as_ref().map_or(Ok(i64::MIN), |it| it.value(known));
        let max = self.max.as_ref().map_or(Ok(i64::MAX), |it| it.value(known));
        Ok((min?, max?))
    }

    /// The least that the minimum can be, and the most that the maximum can be.
    pub(super) fn span(&self) -> (i64, i64) {
        let least = self.min.as_ref().map_or(i64::MIN, |it| it.span().0);
        let most = self.max.as_ref().map_or(i64::MAX, |it| it.span().1);
        (least, most)
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.min.iter().chain(&self.max)
    }
}

impl Item {
    /// The bounds of a number, or of a text's length.
    pub(super) fn bounds(&self) -> Option<&Bounds> {
        match self {
            Item::Number { bounds, .. } | Item::Text { length: bounds, .. } => Some(bounds),
            Item::OneOf(_) => None,
        }
    }

    /// `None` if this is no kind of number, or `text` is not one.
    pub(super) fn number(&self, text: &str) -> Option<i64> {
        match *self {
            Item::Number { places: 0, .. } => text.parse().ok(),
            Item::Number { places, .. } => parse_decimal(text, places),
            _ => None,
        }
    }

    /// The item that `number` stands for. For `OneOf`, it is a position among the words.
    pub(super) fn spelled(&self, number: i64) -> String {
        match self {
            Item::Number { places, .. } => print_decimal(number, *places),
            Item::OneOf(words) => words[number as usize].clone(),
            Item::Text { .. } => number.to_string(),
        }
    }

    /// What to sort items by: numbers by their value, and words as `strcmp` does.
    pub(super) fn key<'a>(&self, text: &'a str) -> (i64, &'a str) {
        self.number(text).map_or((0, text), |number| (number, ""))
    }
}

impl Field {
    /// The lengths of the arrays that a program needs for it, apart from those of its texts.
    pub(super) fn counts(&self) -> impl Iterator<Item = &Expression> {
        let vertices = self.graph.iter().map(|graph| &graph.vertices);
        self.count.iter().chain(&self.width).chain(vertices)
    }

    pub(super) fn is_counted_by(&self, column: &Column) -> bool {
        let count = self.count.as_ref().and_then(Expression::as_variable);
        count.is_some_and(|count| count.id == column.id)
    }

    pub(super) fn has_bounds_from_its_row(&self, column: &Column) -> bool {
        let mut bounds = column
            .item
            .bounds()
            .into_iter()
            .flat_map(Bounds::expressions);
        bounds.any(|bound| self.columns.iter().any(|other| bound.mentions(other.id)))
    }

    /// How many items each column has.
    pub(super) fn length(&self, known: &Known) -> Result<usize, Failure> {
        let count = |it: &Option<Expression>| it.as_ref().map_or(Ok(1), |it| it.count(known));
        Ok(count(&self.count)?.saturating_mul(count(&self.width)?))
    }
}

/// The parts and all the parts inside them, in the order in which they are written.
pub(super) fn flattened(parts: &[Part]) -> Vec<&Part> {
    let mut all = Vec::new();
    for part in parts {
        all.push(part);
        if let Part::Repeat { parts, .. } | Part::When { parts, .. } = part {
            all.extend(flattened(parts));
        }
    }
    all
}

pub(super) fn parse_decimal(text: &str, places: u32) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let (fraction, places) = (fraction.trim_end_matches('0'), places as usize);
    let is_plain = whole.ends_with(|c: char| c.is_ascii_digit()) && fraction.len() <= places;
    let digits = is_plain.then(|| format!("{whole}{fraction:0<places$}"))?;
    digits.parse().ok()
}

pub(super) fn print_decimal(number: i64, places: u32) -> String {
    if places == 0 {
        return number.to_string();
    }
    let sign = if number < 0 { "-" } else { "" };
    let (magnitude, unit) = (number.unsigned_abs(), 10_u64.pow(places));
    let (whole, fraction, places) = (magnitude / unit, magnitude % unit, places as usize);
    format!("{sign}{whole}.{fraction:0places$}")
}
