//! Makes the rest of an input agree with one changed part.

use std::sync::Arc;

use itertools::Itertools;

use super::steps::Step;
use crate::reads::description::{Column, Field, Item, Part};
use crate::reads::graph::Graph;
use crate::reads::scale::Role;
use crate::reads::values::Latest;
use crate::{Reads, Value, Values};

/// A size has been lowered by `gap`, and the items from `start` onwards are those that go.
#[derive(Clone, Copy, Default)]
pub(super) struct Cut {
    pub(super) start: usize,
    pub(super) gap: usize,
}

impl Cut {
    /// The positions that go when `old` items become `new`. One unit of a size may be many items.
    fn range(self, old: usize, new: usize) -> std::ops::Range<usize> {
        let removed = old.saturating_sub(new);
        let start = self.start.saturating_mul(removed).checked_div(self.gap);
        let start = start.unwrap_or(new).min(old - removed);
        start..start + removed
    }
}

/// The input after `step` in the part `changed`. It may still break a rule, so it has to be checked.
pub(super) fn refit(reads: &Reads, values: &Values, changed: usize, step: &Step) -> Option<Values> {
    let latest = Latest::new(reads.roles.len());
    let mut refitter = Refitter {
        roles: &reads.roles,
        changed,
        step,
        old: &values.parts,
        next: 0,
        before: latest.clone(),
        after: latest,
        new: Vec::new(),
    };
    refitter.parts(&reads.parts, true)?;
    Some(Values {
        parts: refitter.new,
    })
}

struct Refitter<'a> {
    roles: &'a [Role],
    changed: usize,
    step: &'a Step,
    old: &'a [Value],
    /// The position in `old` of the part that comes next.
    next: usize,
    /// The latest values in the old input and in the new one.
    before: Latest,
    after: Latest,
    new: Vec<Value>,
}

impl Refitter<'_> {
    /// Follows the old input through `parts`, and copies them if they `are_kept`.
    fn parts(&mut self, parts: &[Part], are_kept: bool) -> Option<()> {
        for part in parts {
            match part {
                Part::Field(field) => self.field(field, are_kept)?,
                Part::Repeat { count, parts } => {
                    let old = count.count(&self.before.numbers).ok()?;
                    let new = count.count(&self.after.numbers).unwrap_or(old);
                    let removed = self.step.cut.range(old, new);
                    for turn in 0..old {
                        let first = self.next;
                        self.parts(parts, are_kept && !removed.contains(&turn))?;
                        // Reading also ends at a turn that has no items.
                        if self.old[first..self.next]
                            .iter()
                            .all(|it| it.items.is_empty())
                        {
                            break;
                        }
                    }
                }
                Part::When { column, is, parts } if self.before.equals(column, is) => {
                    self.parts(parts, are_kept && self.after.equals(column, is))?;
                }
                Part::When { .. } => {}
            }
        }
        Some(())
    }

    fn field(&mut self, field: &Arc<Field>, is_kept: bool) -> Option<()> {
        let (old, is_changed) = (self.old.get(self.next)?, self.next == self.changed);
        self.next += 1;
        for (column, item) in old.cells().take(field.columns.len()) {
            self.before.note(column, item);
        }
        if !is_kept {
            return Some(());
        }
        let mut items = old.items.clone();
        for (position, item) in self.step.changes.iter().filter(|_| is_changed) {
            item.clone_into(&mut items[*position]);
        }
        let row_length = old.width.unwrap_or(field.columns.len()).max(1);
        let mut rows = items
            .chunks(row_length)
            .map(<[String]>::to_vec)
            .collect_vec();
        if let Some(graph) = &field.graph {
            self.remove_vertices(field, graph, &mut rows)?;
        }
        if let Some(count) = &field.count {
            rows.drain(
                self.step
                    .cut
                    .range(rows.len(), count.count(&self.after.numbers).ok()?),
            );
        }
        if let Some(width) = &field.width {
            let removed = self
                .step
                .cut
                .range(row_length, width.count(&self.after.numbers).ok()?);
            rows.iter_mut()
                .for_each(|row| drop(row.drain(removed.clone())));
        }
        let mut items = rows.into_iter().flatten().collect_vec();
        self.fit_items(field, &mut items)?;
        self.new.push(self.after.value(field, items));
        Some(())
    }

    /// Removes the edges of the vertices that have gone, and renumbers the other vertices.
    fn remove_vertices(
        &mut self,
        field: &Field,
        graph: &Graph,
        rows: &mut Vec<Vec<String>>,
    ) -> Option<()> {
        let old = graph.vertices.count(&self.before.numbers).ok()?;
        let removed = self
            .step
            .cut
            .range(old, graph.vertices.count(&self.after.numbers).ok()?);
        if removed.is_empty() {
            return Some(());
        }
        let first = graph.first as usize;
        let renumber = |end: &mut String| {
            let vertex = end.parse::<usize>().unwrap_or(first) - first;
            if vertex >= removed.end {
                *end = (first + vertex - removed.len()).to_string();
            }
            !removed.contains(&vertex)
        };
        rows.retain_mut(|row| row[..2].iter_mut().all(renumber));

        // The number of edges has been copied already, so it is corrected there.
        let Some(count) = field.count.as_ref()?.as_variable() else {
            return Some(());
        };
        for value in self.new.iter_mut().rev() {
            if let Some((index, column)) = value
                .field
                .columns
                .iter()
                .find_position(|it| it.id == count.id)
            {
                let edges = self.after.numbers[count.id]?.min(rows.len() as i64);
                value.items[index] = edges.to_string();
                self.after.note(column, &value.items[index]);
                break;
            }
        }
        Some(())
    }

    /// Brings each item within its new bounds.
    fn fit_items(&mut self, field: &Field, items: &mut [String]) -> Option<()> {
        for (index, column) in field.columns.iter().enumerate() {
            if column.distinct && field.count.is_some() {
                self.close_gaps(
                    column,
                    items
                        .iter_mut()
                        .skip(index)
                        .step_by(field.columns.len())
                        .collect(),
                );
            }
        }
        for (column, item) in field.columns.iter().cycle().zip(items) {
            match &column.item {
                Item::Number { bounds, .. } => {
                    let (min, max) = bounds.values(&self.after.numbers).ok()?;
                    let old = column.item.number(item)?;
                    let mut number = old;
                    // A single position, such as a route's goal, is renumbered as the vertices are.
                    if field.count.is_none() && self.roles[column.id] == Role::Position {
                        let (_, old_max) = bounds.values(&self.before.numbers).ok()?;
                        let Cut { start, gap } = self.step.cut;
                        if max < old_max && old.abs_diff(min) >= (start + gap) as u64 {
                            number = old.saturating_sub(gap as i64);
                        }
                    }
                    number = number.max(min).min(max);
                    if number != old {
                        *item = column.item.spelled(number);
                    }
                }
                Item::Text { length, .. } => {
                    let (_, max) = length.values(&self.after.numbers).ok()?;
                    item.drain(self.step.cut.range(item.len(), max.try_into().ok()?));
                }
                Item::OneOf(_) => {}
            }
            self.after.note(column, item);
        }
        Some(())
    }

    /// Renumbers distinct numbers that no longer fit, so that a permutation stays one.
    fn close_gaps(&self, column: &Column, mut items: Vec<&mut String>) {
        if let Item::Number { bounds, .. } = &column.item
            && let Ok((min, max)) = bounds.values(&self.after.numbers)
            && items.iter().any(|it| column.item.number(it) > Some(max))
        {
            items.sort_by_cached_key(|it| column.item.number(it));
            for (number, item) in (min..=max).zip(items) {
                *item = column.item.spelled(number);
            }
        }
    }
}
