//! Goes through the parts of a description, and keeps the input within its limit.

use std::sync::Arc;

use itertools::Itertools;

use super::{Generator, MOST_BYTES, Stop, Style, no_room};
use crate::reads::description::{Field, Part};
use crate::reads::rules::check_together;

/// How often a row or a turn is tried, before an earlier choice is blamed.
const TRIES: usize = 30;

/// The same inside something that is itself being tried again, where the tries multiply.
const INNER_TRIES: usize = 3;

/// After this many turns of a `repeat`, the estimated length of the rest is trusted in full.
const SAMPLE_TURNS: usize = 32;

impl Generator<'_> {
    pub(super) fn parts(&mut self, parts: &[Part]) -> Result<(), Stop> {
        for part in parts {
            match part {
                Part::Field(field) if field.count.is_some() => self.field(field)?,
                Part::Field(field) => self.with_retries(|this, _| this.field(field))?,
                Part::Repeat { count, parts } => {
                    self.repeat(count.count(&self.latest.numbers)?, parts)?;
                }
                Part::When { column, is, parts } if self.latest.equals(column, is) => {
                    self.parts(parts)?;
                }
                Part::When { .. } => {}
            }
        }
        Ok(())
    }

    fn repeat(&mut self, turns: usize, parts: &[Part]) -> Result<(), Stop> {
        let before = self.bytes;
        for turn in 1..=turns {
            self.with_retries(|this, _| this.parts(parts))?;
            let rest = ((self.bytes - before) / turn).saturating_mul(turns - turn);
            let margin = SAMPLE_TURNS.div_ceil(turn);
            if rest / margin > MOST_BYTES - self.bytes {
                return Err(Stop::TooLong);
            }
            // Even a turn that makes nothing must count, or it could be repeated for hours.
            self.spend(1)?;
        }
        Ok(())
    }

    fn field(&mut self, field: &Arc<Field>) -> Result<(), Stop> {
        let rows = field.length(&self.latest.numbers)?;
        let row_bytes = field
            .columns
            .iter()
            .map(|it| self.widest(it).saturating_add(1));
        self.spend(rows.saturating_mul(row_bytes.fold(0, usize::saturating_add)))?;

        let arrays = self.arrays(field, rows)?;
        let mut items = Vec::new();
        for row in 0..rows {
            items.extend(match field.count {
                Some(_) => {
                    self.with_retries(|this, is_first| this.row(field, &arrays, row, is_first))?
                }
                None => self.row(field, &arrays, row, true)?,
            });
        }
        self.place_once(field, &mut items)?;
        let value = self.latest.value(field, items);
        // Arrays follow their rules as they are made. Single values are made one by one.
        if !value.is_array() {
            check_together(&value, &self.latest.numbers).map_err(|(_, why)| why)?;
        }
        self.values.parts.push(value);
        Ok(())
    }

    /// For each column, its items if they have to be made together.
    fn arrays(&mut self, field: &Field, rows: usize) -> Result<Vec<Option<Vec<String>>>, Stop> {
        let mut arrays = Vec::new();
        if let Some(graph) = &field.graph {
            // Each vertex takes time, even without edges, and a block may make many graphs.
            if field.is_nested {
                self.spend(graph.vertices.count(&self.latest.numbers)?)?;
            }
            arrays.extend(self.edges(graph, rows, &field.columns[0])?.map(Some));
        }
        let is_arranged = matches!(
            self.style,
            Style::AllEqual | Style::Ascending | Style::Descending
        );
        for column in &field.columns[arrays.len()..] {
            let is_whole = (column.distinct || column.sorted || is_arranged)
                && field.count.is_some()
                && rows > 0
                && !field.has_bounds_from_its_row(column);
            arrays.push(is_whole.then(|| self.array(column, rows)).transpose()?);
        }
        Ok(arrays)
    }

    fn row(
        &mut self,
        field: &Field,
        arrays: &[Option<Vec<String>>],
        row: usize,
        is_first_try: bool,
    ) -> Result<Vec<String>, Stop> {
        let mut items = Vec::new();
        for (index, (column, array)) in field.columns.iter().zip(arrays).enumerate() {
            let is_required =
                column.distinct || column.sorted || (field.graph.is_some() && index < 2);
            let item = match array {
                Some(array) if is_first_try || is_required => array[row].clone(),
                _ => self.item(column, field.count.is_none())?,
            };
            self.latest.note(column, &item);
            items.push(item);
        }
        Ok(items)
    }

    /// Writes the characters that a grid has exactly once over some of its cells.
    fn place_once(&mut self, field: &Field, rows: &mut [String]) -> Result<(), Stop> {
        if field.once.is_empty() {
            return Ok(());
        }
        let width = rows.first().map_or(0, String::len);
        let cells = rows.len() * width;
        if cells < field.once.len() {
            return Err(no_room(&field.columns[0]));
        }
        // In the boundary cases they are as far apart as possible.
        let corners = if self.style == Style::Random {
            vec![]
        } else {
            vec![0, cells - 1]
        };
        let random = std::iter::repeat_with(|| self.random.number(0..=cells - 1));
        let places = corners.into_iter().chain(random).unique();
        for (character, place) in field.once.chars().zip(places) {
            let column = place % width;
            rows[place / width].replace_range(column..=column, &character.to_string());
        }
        Ok(())
    }

    /// Later tries are random and may use larger numbers. `make` is told if it is the first.
    fn with_retries<T>(
        &mut self,
        mut make: impl FnMut(&mut Self, bool) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (style, scale, was_retrying) = (self.style, self.scale, self.is_retrying);
        let made = self.values.parts.len();
        let mut result = make(self, true);
        for tries in 1..if was_retrying { INNER_TRIES } else { TRIES } {
            if !matches!(result, Err(Stop::Impossible(_))) {
                break;
            }
            self.values.parts.truncate(made);
            (self.style, self.is_retrying) = (Style::Random, true);
            self.scale.value = scale.value.max(tries - 1);
            result = self.spend(1).and_then(|()| make(self, false));
        }
        (self.style, self.scale, self.is_retrying) = (style, scale, was_retrying);
        result
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            Err(Stop::TooLong)
        } else {
            Ok(())
        }
    }
}
