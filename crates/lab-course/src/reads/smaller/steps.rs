//! The changes that make one part simpler.
//!
//! They come in rounds. Round 0 goes all the way to the simplest value, and each later round goes
//! half as far as the one before.

use std::iter::successors;

use itertools::Itertools;

use super::refit::Cut;
use crate::Value;
use crate::reads::description::{Column, Item};

/// Steps of one kind are tried in at most this many places. A long input gets shorter first.
pub(super) const MOST_PLACES: usize = 100;

#[derive(Default)]
pub(super) struct Step {
    /// New text for some items, by their positions in the part.
    pub(super) changes: Vec<(usize, String)>,
    pub(super) cut: Cut,
}

/// Gives the steps for one column of a part, in one round.
pub(super) type Steps = fn(&Value, usize, u32) -> Vec<Step>;

/// A lower size, with each choice of the items that go.
pub(super) fn cuts(value: &Value, index: usize, round: u32) -> Vec<Step> {
    let column = &value.field.columns[index];
    let size = column.item.number(&value.items[index]).unwrap_or(0);
    let lower = nearer(column, size, round);
    let gap = size.abs_diff(lower) as usize;
    let step = |start| Step {
        changes: vec![(index, lower.to_string())],
        cut: Cut { start, gap },
    };
    starts(size.max(0) as usize, gap)
        .into_iter()
        .map(step)
        .collect()
}

/// All the numbers of an array at once: the simplest, the smallest in the same order, and halved.
pub(super) fn whole_array(value: &Value, index: usize, round: u32) -> Vec<Step> {
    let column = &value.field.columns[index];
    if round > 2 {
        return Vec::new();
    }
    let numbers = value.column(index).filter_map(|it| column.item.number(it));
    let base = simplest(column);
    let sorted = numbers.chain([base]).sorted().dedup().collect_vec();
    let rank = |number| sorted.partition_point(|&it| it < number) as i64;
    let simpler = |item| match (&column.item, round) {
        (Item::OneOf(_), _) => Some(0),
        (_, 1) => Some(base + (rank(column.item.number(item)?) - rank(base))),
        _ => Some(nearer(column, column.item.number(item)?, round / 2)),
    };
    let change = |(position, item)| Some((position, column.item.spelled(simpler(item)?)));
    let changes = positions(value, index).filter_map(change).collect();
    vec![Step {
        changes,
        ..Step::default()
    }]
}

pub(super) fn single_items(value: &Value, index: usize, round: u32) -> Vec<Step> {
    let column = &value.field.columns[index];
    let steps = positions(value, index).flat_map(|(position, item)| {
        let forms = simpler_forms(column, item, round).into_iter();
        forms
            .filter(move |form| form != item)
            .map(move |form| Step {
                changes: vec![(position, form)],
                ..Step::default()
            })
    });
    steps.take(MOST_PLACES).collect()
}

fn simpler_forms(column: &Column, item: &str, round: u32) -> Vec<String> {
    match (&column.item, column.item.number(item)) {
        (_, Some(number)) => vec![column.item.spelled(nearer(column, number, round))],
        (Item::OneOf(words), _) if round == 0 => vec![words[0].clone()],
        // A piece of a text is removed, or turned into the alphabet's first letter.
        (Item::Text { alphabet, length }, _) => {
            let gap = item.len().checked_shr(round).unwrap_or(0);
            let letter = alphabet.iter().flatten().find(|&&c| c != ' ');
            let mut fillers: Vec<String> = vec![letter.into_iter().cycle().take(gap).collect()];
            if length.min != length.max && gap < item.len() {
                fillers.insert(0, String::new());
            }
            let pieces = fillers.iter().cartesian_product(starts(item.len(), gap));
            let replaced =
                |(filler, start)| format!("{}{filler}{}", &item[..start], &item[start + gap..]);
            pieces.map(replaced).collect()
        }
        _ => Vec::new(),
    }
}

/// Where a piece of `gap` items may start in `length` items, from the last place to the first.
fn starts(length: usize, gap: usize) -> Vec<usize> {
    let last = length.checked_sub(gap).filter(|_| gap > 0);
    let stride = gap.max(length / MOST_PLACES);
    successors(last, |&start| {
        (start > 0).then(|| start.saturating_sub(stride))
    })
    .collect()
}

/// The items of one column, with their positions among all the items.
fn positions(value: &Value, index: usize) -> impl Iterator<Item = (usize, &str)> {
    (index..)
        .step_by(value.field.columns.len())
        .zip(value.column(index))
}

/// The number in a column's range that is nearest to 0.
fn simplest(column: &Column) -> i64 {
    let (least, most) = column.item.bounds().map_or((0, 0), |it| it.span());
    0.max(least).min(most)
}

/// `number`, moved towards the simplest: all the way in round 0, half the way in round 1.
fn nearer(column: &Column, number: i64, round: u32) -> i64 {
    let distance = i128::from(number) - i128::from(simplest(column));
    number - (distance / (1 << round)) as i64
}
