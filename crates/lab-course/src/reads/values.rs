//! An input that has been read, part by part.

use std::fmt::{self, Display};
use std::sync::Arc;

use lab_kit::Text;

use super::description::{Column, Field, Item, ValueKind};
use super::expression::Expression;

/// The parts of one input. It prints as the clean input, even after its parts have been changed.
#[derive(Debug, Clone, Default)]
pub struct Values {
    /// In the order of the input. A part inside a `repeat` is here once for each turn.
    pub parts: Vec<Value>,
}

/// The items of one part. It prints as their lines, without the last line break.
#[derive(Debug, Clone)]
pub struct Value {
    pub(super) field: Arc<Field>,
    /// In the order of the input: one for each name in turn, row after row.
    pub items: Vec<String>,
    /// For a grid of numbers, how many there are in each row.
    pub(super) width: Option<usize>,
}

impl Value {
    /// What the items are.
    pub fn kind(&self) -> ValueKind {
        self.field.kind
    }

    /// Its names. The methods that take a `column` want a position in this list.
    pub fn names(&self) -> Vec<&str> {
        let columns = self.field.columns.iter();
        columns.map(|column| column.name.as_str()).collect()
    }

    /// What the assignment calls a name. Without a label, this is the name itself.
    pub fn label(&self, column: usize) -> &Text<String> {
        &self.field.columns[column].label
    }

    /// The items of one name.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        let items = self.items.iter().map(String::as_str);
        items.skip(column).step_by(self.field.columns.len())
    }

    /// Whether a name's items are integers.
    pub fn is_integer(&self, column: usize) -> bool {
        let item = &self.field.columns[column].item;
        matches!(item, Item::Number { places: 0, .. })
    }

    /// Whether it has a count, which makes its names arrays.
    pub fn is_array(&self) -> bool {
        self.field.count.is_some()
    }

    /// The earlier name that is its count. `None` also for a count such as `52 * decks`.
    pub fn counted_by(&self) -> Option<&str> {
        let count = self.field.count.as_ref().and_then(Expression::as_variable);
        count.map(|variable| variable.name.as_str())
    }

    /// If a name's items are vertex numbers, the number of the first vertex.
    pub fn first_vertex(&self, column: usize) -> Option<i64> {
        let graph = self.field.graph.as_ref().filter(|_| column < 2);
        graph.map(|graph| graph.first)
    }

    /// Whether its rows are edges that have a direction.
    pub fn is_directed(&self) -> bool {
        (self.field.graph.as_ref()).is_some_and(|graph| graph.directed)
    }

    /// Whether it is inside a `repeat` or a `when`.
    pub fn is_nested(&self) -> bool {
        self.field.is_nested
    }

    /// Each item with its column.
    pub(super) fn cells(&self) -> impl Iterator<Item = (&Column, &String)> {
        self.field.columns.iter().cycle().zip(&self.items)
    }

    fn items_per_line(&self) -> usize {
        let field = &self.field;
        let usual = match (field.kind, field.columns.len()) {
            (ValueKind::Line | ValueKind::Grid, _) => 1,
            (_, 1) => self.items.len(),
            (_, names) => names,
        };
        self.width.or(field.per_line).unwrap_or(usual).max(1)
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.items.chunks(self.items_per_line());
        f.write_str(&lines.map(|it| it.join(" ")).collect::<Vec<_>>().join("\n"))
    }
}

impl Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut is_first, mut must_break) = (true, false);
        for part in &self.parts {
            must_break |= !part.field.same_line;
            if !part.items.is_empty() {
                if !is_first {
                    f.write_str(if must_break { "\n" } else { " " })?;
                }
                write!(f, "{part}")?;
                (is_first, must_break) = (false, part.kind() == ValueKind::Line);
            }
        }
        if is_first { Ok(()) } else { writeln!(f) }
    }
}

/// What the later parts of an input may depend on: each column's latest item, by its id.
#[derive(Clone)]
pub(super) struct Latest {
    pub(super) numbers: Vec<Option<i64>>,
    words: Vec<String>,
}

impl Latest {
    pub(super) fn new(columns: usize) -> Latest {
        let (numbers, words) = (vec![None; columns], vec![String::new(); columns]);
        Latest { numbers, words }
    }

    pub(super) fn note(&mut self, column: &Column, item: &str) {
        match column.item.number(item) {
            Some(number) => self.numbers[column.id] = Some(number),
            None => item.clone_into(&mut self.words[column.id]),
        }
    }

    /// Whether the condition of a `when` holds.
    pub(super) fn equals(&self, column: &Column, item: &str) -> bool {
        match column.item.number(item) {
            Some(number) => self.numbers[column.id] == Some(number),
            None => self.words[column.id] == item,
        }
    }

    /// The part that `items` make up, where the input has got to now.
    pub(super) fn value(&self, field: &Arc<Field>, items: Vec<String>) -> Value {
        let width = field.width.as_ref();
        let width = width.and_then(|it| it.count(&self.numbers).ok());
        let field = Arc::clone(field);
        Value {
            field,
            items,
            width,
        }
    }
}
