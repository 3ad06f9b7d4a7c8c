//! An input as the parts that a program might read in another order.

use itertools::Itertools;
use lab_course::{Reads, Value, ValueKind, Values};
use lab_kit::Text;

/// The name of the whole input, in keys that are written down.
pub(super) const WHOLE: &str = "input";

/// What the inputs of a problem consist of.
#[derive(Debug)]
pub(crate) struct Form {
    reads: Option<Reads>,
    /// The parts of the problem's example, in the assignment's order.
    pub(crate) parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Part {
    pub(crate) name: String,
    /// What the assignment calls it.
    pub(crate) label: Text<String>,
    pub(crate) shape: Shape,
    /// The part that says how many rows it has.
    pub(crate) count: Option<String>,
    pub(crate) items: Vec<String>,
    /// Whether its rows are the edges of a graph.
    pub(crate) has_edges: bool,
    pub(crate) is_directed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Single,
    /// Rows of this many items each.
    List(usize),
    /// Lines that are always typed as they are. Each is one item.
    Block,
}

impl Form {
    /// Without `reads`, an input has no parts and can only be typed as a whole.
    pub(crate) fn new(reads: Option<Reads>, example: &str) -> Form {
        let mut form = Form {
            reads,
            parts: Vec::new(),
        };
        form.parts = form.split(example);
        form
    }

    pub(crate) fn split(&self, input: &str) -> Vec<Part> {
        let values = self.reads.as_ref().and_then(|it| it.read(input).ok());
        let values = values.unwrap_or_default().parts;
        let mut parts = Vec::new();
        for group in values.chunk_by(|a, b| a.is_nested() && b.is_nested()) {
            let value = &group[0];
            let part = |column: usize, shape, items| Part {
                name: value.names()[column].to_owned(),
                label: value.label(column).clone(),
                shape,
                count: value.counted_by().map(str::to_owned),
                items,
                has_edges: value.kind() == ValueKind::Edges,
                is_directed: value.is_directed(),
            };
            let width = value.names().len();
            if value.is_nested() || matches!(value.kind(), ValueKind::Line | ValueKind::Grid) {
                let text = Values {
                    parts: group.to_vec(),
                };
                let lines = text.to_string().lines().map(str::to_owned).collect();
                let mut block = part(0, Shape::Block, lines);
                block.count.take_if(|_| value.is_nested());
                parts.push(block);
            } else if value.is_array() {
                parts.push(Part {
                    label: joint_label(value),
                    ..part(0, Shape::List(width), value.items.clone())
                });
            } else {
                let items = value.items.iter().enumerate();
                parts.extend(items.map(|(at, it)| part(at, Shape::Single, vec![it.clone()])));
            }
        }
        parts
    }

    pub(crate) fn part(&self, name: &str) -> Option<&Part> {
        Part::named(&self.parts, name)
    }

    /// Whether the part of this `name` says how long a list is.
    pub(crate) fn is_count(&self, name: &str) -> bool {
        self.parts
            .iter()
            .any(|it| it.count.as_deref() == Some(name))
    }
}

impl Part {
    pub(crate) fn named<'a>(parts: &'a [Part], name: &str) -> Option<&'a Part> {
        parts.iter().find(|part| part.name == name)
    }

    /// How many items each row has.
    pub(crate) fn width(&self) -> usize {
        match self.shape {
            Shape::List(width) => width,
            Shape::Single | Shape::Block => 1,
        }
    }

    /// Its value, if it is a single whole number.
    pub(crate) fn number(&self) -> Option<usize> {
        let item = self.items.first().filter(|_| self.shape == Shape::Single);
        item?.parse().ok()
    }
}

fn joint_label(value: &Value) -> Text<String> {
    let labels = (0..value.names().len()).map(|column| value.label(column));
    Text::new(
        labels.clone().map(|it| &it.en).dedup().join(" and "),
        labels.map(|it| &it.zh).dedup().join("和"),
    )
}
