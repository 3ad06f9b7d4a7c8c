//! Makes numbers, words and lines, one at a time or as a whole array.

use std::iter::repeat_with;

use itertools::Itertools;

use super::{Generator, Stop, Style, between, no_room};
use crate::reads::description::{Bounds, Column, Item, print_decimal};
use crate::reads::scale::Role;

/// In a small input no number is larger than this, and a text has only a few different letters.
const SMALL_VALUE: usize = 9;
const FEW_LETTERS: usize = 4;

impl Generator<'_> {
    pub(super) fn item(&mut self, column: &Column, is_single: bool) -> Result<String, Stop> {
        if let Item::Text { alphabet, length } = &column.item {
            let (min, max) = self.lengths(column, length)?;
            let is_leading = self.leading == Some(column.id) && (is_single || !self.is_small);
            let length = match self.style {
                Style::Random if !is_leading => self.random.number(min..=max),
                _ => max,
            };
            return Ok(self.text(alphabet.as_deref().unwrap_or_default(), length));
        }
        let (min, max) = self.range(column, 1)?;
        let number = match self.style {
            _ if self.reads.roles[column.id] == Role::Size => self.size(column, min, max)?,
            Style::Smallest | Style::AllMin => min,
            Style::AllMax => max,
            Style::Largest if is_single => max,
            _ => between(self.random, min, max),
        };
        Ok(column.item.spelled(number))
    }

    /// The items of an array whose bounds are the same in every row.
    pub(super) fn array(&mut self, column: &Column, rows: usize) -> Result<Vec<String>, Stop> {
        let mut items = match &column.item {
            Item::Text { alphabet, length } if column.distinct => self.distinct_texts(
                column,
                alphabet.as_deref().unwrap_or_default(),
                length,
                rows,
            )?,
            _ if column.distinct => self.distinct_numbers(column, rows)?,
            _ if self.style == Style::AllEqual => vec![self.item(column, false)?; rows],
            _ => (0..rows).map(|_| self.item(column, false)).try_collect()?,
        };
        if column.sorted || matches!(self.style, Style::Ascending | Style::Descending) {
            match column.item {
                Item::Number { .. } => items.sort_by_cached_key(|it| column.item.number(it)),
                _ => items.sort(),
            }
        }
        if self.style == Style::Descending && !column.sorted {
            items.reverse();
        }
        Ok(items)
    }

    /// The most bytes that an item of `column` can take.
    pub(super) fn widest(&self, column: &Column) -> usize {
        match &column.item {
            Item::Number { bounds, places, .. } => {
                let (least, most) = bounds.span();
                print_decimal(least, *places)
                    .len()
                    .max(print_decimal(most, *places).len())
            }
            Item::OneOf(words) => words.iter().map(String::len).max().unwrap_or(0),
            Item::Text { length, .. } => self
                .lengths(column, length)
                .map_or(0, |(_, longest)| longest),
        }
    }

    fn distinct_numbers(&mut self, column: &Column, rows: usize) -> Result<Vec<String>, Stop> {
        let (min, max) = self.range(column, rows)?;
        let mut numbers = match self.style {
            Style::Smallest | Style::AllMin => (min..=max).take(rows).collect_vec(),
            Style::AllMax => (min..=max).rev().take(rows).collect_vec(),
            // Random choices would mostly be repeats towards the end.
            _ if max.abs_diff(min) < 2 * rows as u64 => (min..=max).collect_vec(),
            _ => repeat_with(|| between(self.random, min, max))
                .unique()
                .take(rows)
                .collect(),
        };
        self.random.shuffle(&mut numbers);
        Ok(numbers[..rows]
            .iter()
            .map(|&it| column.item.spelled(it))
            .collect())
    }

    fn distinct_texts(
        &mut self,
        column: &Column,
        alphabet: &[char],
        length: &Bounds,
        rows: usize,
    ) -> Result<Vec<String>, Stop> {
        let (min, max) = self.lengths(column, length)?;
        let letters = alphabet.iter().unique().count();
        if letters
            .saturating_pow(max as u32)
            .saturating_mul(max - min + 1)
            < rows
        {
            return Err(no_room(column));
        }
        let texts = repeat_with(|| {
            let length = self.random.number(min..=max);
            self.random_text(alphabet, length)
        });
        let texts = texts
            .take(10 * rows + 100)
            .unique()
            .take(rows)
            .collect_vec();
        if texts.len() < rows {
            Err(no_room(column))
        } else {
            Ok(texts)
        }
    }

    /// The part of a column's range that suits the scale, with room for `different` numbers.
    fn range(&self, column: &Column, different: usize) -> Result<(i64, i64), Stop> {
        let (min, max, places) = match &column.item {
            Item::Number { bounds, places, .. } => {
                let (min, max) = bounds.values(&self.latest.numbers)?;
                (min, max, *places)
            }
            Item::OneOf(words) => (0, words.len() as i64 - 1, 0),
            Item::Text { .. } => return Err(no_room(column)),
        };
        let needed = different as i128 - 1;
        let (min, max) = (i128::from(min), i128::from(max));
        if max - min < needed {
            return Err(no_room(column));
        }
        let is_quantity = matches!(column.item, Item::Number { .. })
            && self.reads.roles[column.id] == Role::Quantity;
        if !is_quantity {
            return Ok((min as i64, max as i64));
        }
        let value = if self.is_small {
            self.scale.value.min(SMALL_VALUE).min(self.scale.size + 2)
        } else {
            self.scale.value
        };
        let limit = value as i128 * 10_i128.pow(places);
        // A range that lies beyond the limit, as years do, is used from its end nearest to 0.
        let (low, high) = match (min.max(-limit), max.min(limit)) {
            _ if min > limit => (min, max.min(min + limit)),
            _ if max < -limit => (min.max(max - limit), max),
            within => within,
        };
        let high = high.max(low + needed).min(max);
        Ok((low.min(high - needed) as i64, high as i64))
    }

    /// The shortest and the longest that a text should be.
    fn lengths(&self, column: &Column, length: &Bounds) -> Result<(usize, usize), Stop> {
        let (min, max) = length.values(&self.latest.numbers)?;
        let min = min.max(1);
        if min > max {
            return Err(no_room(column));
        }
        Ok((
            min as usize,
            (self.scale.size as i64).clamp(min, max) as usize,
        ))
    }

    fn text(&mut self, alphabet: &[char], length: usize) -> String {
        let mut letters = alphabet.iter().filter(|&&c| c != ' ');
        match self.style {
            Style::Smallest | Style::AllMin => letters.take(1).cycle().take(length).collect(),
            Style::AllMax => letters.rev().take(1).cycle().take(length).collect(),
            _ if self.is_small
                && alphabet.len() > 2 * FEW_LETTERS
                && self.random.number(0..=3) > 0 =>
            {
                let space = alphabet.iter().filter(|&&c| c == ' ');
                let few = letters
                    .by_ref()
                    .take(FEW_LETTERS)
                    .chain(space)
                    .copied()
                    .collect_vec();
                self.random_text(&few, length)
            }
            _ => self.random_text(alphabet, length),
        }
    }

    /// It neither starts nor ends with a space.
    fn random_text(&mut self, alphabet: &[char], length: usize) -> String {
        let mut text = String::new();
        while text.len() < length {
            let character = self.random.pick(alphabet);
            if character != ' ' || (1..length - 1).contains(&text.len()) {
                text.push(character);
            }
        }
        text
    }
}
