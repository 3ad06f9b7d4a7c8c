//! How large an input is, and how large it may be.

use lab_kit::course::Scale;

use super::description::{Column, Item, Part, flattened};
use super::expression::Expression;
use super::values::Latest;
use super::{Reads, Values};

static ANY_LENGTH: Expression = Expression::Constant(i32::MAX as i64);

/// What a number stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The length of an array depends on it.
    Size,
    /// A size is its limit, as for a vertex number.
    Position,
    /// Any other number.
    Quantity,
}

impl Reads {
    /// The longest array that `values` needs, and its largest number that is no size or position.
    pub fn scale(&self, values: &Values) -> Scale {
        let repeats = flattened(&self.parts).into_iter().filter_map(repeat_count);
        let repeats: Vec<_> = repeats.collect();
        let (mut scale, mut latest) = (Scale::of_size(0), Latest::new(self.roles.len()));
        for value in &values.parts {
            for (column, item) in value.cells() {
                latest.note(column, item);
                if let Item::Text { .. } = column.item {
                    scale.size = scale.size.max(item.len());
                } else if let Some(number) = column.item.number(item) {
                    scale.value = scale.value.max(self.magnitude(column, number));
                }
            }
            let counts = value.field.counts().chain(repeats.iter().copied());
            let counts = counts.filter_map(|it| it.count(&latest.numbers).ok());
            scale.size = counts.fold(scale.size, usize::max);
        }
        scale
    }

    /// A scale that every valid input fits.
    pub fn largest(&self) -> Scale {
        let magnitudes = self.columns().filter_map(|column| {
            let (least, most) = column.item.bounds()?.span();
            Some(
                self.magnitude(column, least)
                    .max(self.magnitude(column, most)),
            )
        });
        Scale {
            size: largest_size(&sizes(&self.parts))
                .try_into()
                .unwrap_or(usize::MAX),
            value: magnitudes.max().unwrap_or(0),
        }
    }

    /// What `number` counts for in a scale's `value`.
    fn magnitude(&self, column: &Column, number: i64) -> usize {
        match (&column.item, self.roles[column.id]) {
            (Item::Number { places, .. }, Role::Quantity) => {
                let whole = number.unsigned_abs().div_ceil(10_u64.pow(*places));
                whole.try_into().unwrap_or(usize::MAX)
            }
            _ => 0,
        }
    }
}

/// Everything that gives the length of an array or of a text.
pub(super) fn sizes(parts: &[Part]) -> Vec<&Expression> {
    let mut sizes = Vec::new();
    for part in flattened(parts) {
        sizes.extend(repeat_count(part));
        if let Part::Field(field) = part {
            sizes.extend(field.counts());
            for column in &field.columns {
                if let Item::Text { length, .. } = &column.item {
                    sizes.extend(&length.min);
                    sizes.push(length.max.as_ref().unwrap_or(&ANY_LENGTH));
                }
            }
        }
    }
    sizes
}

/// The role of each column, by its id.
pub(super) fn roles(parts: &[Part]) -> Vec<Role> {
    let sizes = sizes(parts);
    let mut roles = Vec::new();
    for column in super::fields(parts).flat_map(|field| &field.columns) {
        let max = column.item.bounds().and_then(|bounds| bounds.max.as_ref());
        let is_position = max.is_some_and(|max| {
            let follows_a_size = max
                .variables()
                .iter()
                .any(|it| roles[it.id] != Role::Quantity);
            follows_a_size && max.span().1 <= largest_size(&sizes).saturating_add(1)
        });
        roles.push(if sizes.iter().any(|size| size.mentions(column.id)) {
            Role::Size
        } else if is_position {
            Role::Position
        } else {
            Role::Quantity
        });
    }
    roles
}

fn largest_size(sizes: &[&Expression]) -> i64 {
    sizes.iter().map(|size| size.span().1).fold(0, i64::max)
}

fn repeat_count(part: &Part) -> Option<&Expression> {
    match part {
        Part::Repeat { count, .. } => Some(count),
        _ => None,
    }
}
