//! Chooses the numbers on which the lengths of arrays depend.

use itertools::Itertools;
use lab_cards::Random;

use super::{Generator, Stop, Style, between, no_room};
use crate::Reads;
use crate::reads::description::{Column, Item};
use crate::reads::expression::Expression;
use crate::reads::scale::sizes;

/// One of the columns that can make an array or a text reach `size`.
pub(super) fn leading_column(reads: &Reads, random: &mut Random, size: usize) -> Option<usize> {
    let reaches = |length: &Expression| length.span().1 >= size as i64;
    let lengths = sizes(&reads.parts).into_iter().filter(|it| reaches(it));
    let numbers = lengths.flat_map(Expression::variables).map(|it| it.id);
    let texts = reads.columns().filter(|column| match &column.item {
        Item::Text { length, .. } => length.min != length.max && length.max.iter().any(reaches),
        _ => false,
    });
    let ids = numbers.chain(texts.map(|it| it.id)).unique().collect_vec();
    (!ids.is_empty()).then(|| random.pick(&ids))
}

impl Generator<'_> {
    /// A value from `min` to `max` for a column on which lengths depend.
    pub(super) fn size(&mut self, column: &Column, min: i64, max: i64) -> Result<i64, Stop> {
        // It may still have its value from the turn before.
        self.latest.numbers[column.id] = None;
        let (min, max) = self.possible_counts(column, min, max);
        if min > max {
            return Err(no_room(column));
        }
        let most = self.largest_fitting(column, min, max);
        let graphs = self
            .reads
            .fields()
            .filter_map(|it| Some((it, it.graph.as_ref()?)));
        let (mut is_vertices, mut tree_edges) = (false, None);
        for (field, graph) in graphs {
            is_vertices |= graph.vertices.mentions(column.id);
            if field.is_counted_by(column) {
                tree_edges = graph
                    .vertices
                    .checked_value(&self.latest.numbers)
                    .map(|it| it.saturating_sub(1));
            }
        }
        // With this many vertices, a graph has room for as many edges as the scale allows.
        let dense_vertices = (2 * self.scale.size).isqrt() as i64 + 1;
        let size = match self.style {
            Style::Random if self.leading == Some(column.id) => most,
            Style::Random => {
                let least = if is_vertices {
                    dense_vertices + 1
                } else {
                    most.max(0).isqrt()
                };
                between(self.random, least.clamp(min, most), most)
            }
            Style::Dense if is_vertices => dense_vertices,
            Style::Path | Style::Star => tree_edges.unwrap_or(most),
            _ => most,
        };
        Ok(size.clamp(min, most))
    }

    /// Narrows a range to the numbers of rows that the later arrays which it counts can have.
    fn possible_counts(&self, column: &Column, mut min: i64, mut max: i64) -> (i64, i64) {
        let known = &self.latest.numbers;
        for field in self.reads.fields().filter(|it| it.is_counted_by(column)) {
            min = min.max(0);
            if let Some(graph) = &field.graph
                && let Ok(vertices) = graph.vertices.count(known)
            {
                let (least, most) = graph.possible_edges(vertices);
                let count = |edges: usize| edges.try_into().unwrap_or(i64::MAX);
                (min, max) = (min.max(count(least)), max.min(count(most)));
            }
            for array in field.columns.iter().filter(|it| it.distinct) {
                let choices = match &array.item {
                    Item::Number { bounds, .. } => {
                        let range = bounds.values(known).ok();
                        range.and_then(|(least, most)| most.checked_sub(least)?.checked_add(1))
                    }
                    Item::OneOf(words) => Some(words.len() as i64),
                    Item::Text { .. } => None,
                };
                max = max.min(choices.map_or(max, |it| it.max(0)));
            }
        }
        (min, max)
    }

    /// A binary search for the largest value that keeps every length within the scale.
    fn largest_fitting(&self, column: &Column, mut low: i64, mut high: i64) -> i64 {
        let mut lengths = sizes(&self.reads.parts);
        lengths.retain(|length| length.mentions(column.id));
        // A size that is read later may turn out as small as it can be, or equal to this one.
        let fits = |length: &Expression, value: i64, later: i64| {
            let mut known = self.latest.numbers.clone();
            for variable in length
                .variables()
                .into_iter()
                .filter(|it| it.id > column.id)
            {
                known[variable.id] = Some(later.max(variable.span.0).min(variable.span.1));
            }
            known[column.id] = Some(value);
            length
                .checked_value(&known)
                .is_some_and(|it| it <= self.scale.size as i64)
        };
        while low < high {
            let middle = low.saturating_add_unsigned(high.abs_diff(low).div_ceil(2));
            if lengths
                .iter()
                .all(|it| fits(it, middle, i64::MIN) && fits(it, middle, middle))
            {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        low
    }
}
