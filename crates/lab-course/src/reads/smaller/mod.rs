//! Makes an input simpler, one step at a time.
//!
//! A step changes one part, and `refit` makes the later parts agree with it. The result is read
//! again, so only valid inputs come out. Each step makes an item simpler and leaves none before it
//! less simple, so the steps cannot go on for ever.

mod refit;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::iter::successors;
use std::rc::Rc;

use itertools::{Either, Itertools};

use super::description::{Column, Item, print_decimal};
use super::scale::Role;
use super::{Reads, Value, Values};
use refit::Cut;

/// Steps of one kind are tried in at most this many places. A long input gets shorter first.
const MOST_PLACES: usize = 100;

/// The search ends when it has made this many bytes of inputs that were of no use.
const MOST_WASTED_BYTES: usize = 16 << 20;

/// New text for some items of one part, by their positions.
struct Step {
    part: usize,
    changes: Vec<(usize, String)>,
    cut: Cut,
}

impl Reads {
    /// Valid inputs that are one step simpler than `values`, the biggest steps first.
    ///
    /// There are none unless [`Reads::can_generate`]: a part without ranges may have any rule.
    pub fn smaller<'a>(&'a self, values: &Values) -> impl Iterator<Item = String> + use<'a> {
        let values = Rc::new(if self.can_generate() {
            values.clone()
        } else {
            Values::default()
        });
        let original = values.to_string();
        let mut seen = HashSet::new();
        seen.insert(seen.hasher().hash_one(&original));
        let inputs = self.steps(&values).map(move |step| {
            let input = refit::refit(self, &values, &step)?.to_string();
            let is_new = seen.insert(seen.hasher().hash_one(&input));
            (is_new && self.read(&input).ok()?.to_string() == input).then_some(input)
        });
        let mut wasted = 0;
        let worthwhile = inputs.take_while(move |input| {
            wasted += if input.is_none() { original.len() } else { 0 };
            wasted <= MOST_WASTED_BYTES
        });
        worthwhile.flatten()
    }

    /// First the sizes, then whole arrays, and then single items. Round 0 goes all the way to the
    /// simplest value, and each later round goes half as far.
    fn steps<'a>(&'a self, values: &Rc<Values>) -> impl Iterator<Item = Step> + use<'a> {
        let columns = values.parts.iter().enumerate().flat_map(|(part, value)| {
            let columns = value.field.columns.iter().enumerate();
            let changeable = columns.filter(|(index, _)| value.first_vertex(*index).is_none());
            changeable
                .map(move |(index, column)| (part, index, self.roles[column.id] == Role::Size))
        });
        let (sizes, others): (Vec<_>, Vec<_>) = columns.partition(|&(_, _, is_size)| is_size);
        let first = |columns: Vec<_>| columns.into_iter().take(MOST_PLACES);
        let rounds = |steps: fn(&Value, usize, u32) -> Vec<Change>, columns| {
            let values = Rc::clone(values);
            (0..i64::BITS)
                .cartesian_product(columns)
                .flat_map(move |(round, (part, index, _))| {
                    let value: &Value = &values.parts[part];
                    let changes = steps(value, index, round).into_iter();
                    changes.map(move |(changes, cut)| Step { part, changes, cut })
                })
        };
        let (sizes, others) = (first(sizes), first(others));
        rounds(cuts, sizes)
            .chain(rounds(whole_array, others.clone()))
            .chain(rounds(single_items, others))
    }
}

type Change = (Vec<(usize, String)>, Cut);

/// A lower size, with each choice of the items that go.
fn cuts(value: &Value, index: usize, round: u32) -> Vec<Change> {
    let column = &value.field.columns[index];
    let mut changes = Vec::new();
    for (position, item) in positions(value, index).take(MOST_PLACES) {
        let Some(size) = column.item.number(item) else {
            continue;
        };
        let lower = nearer(column, size, round);
        let gap = size.abs_diff(lower) as usize;
        for start in starts(size.max(0) as usize, gap) {
            changes.push((vec![(position, lower.to_string())], Cut { start, gap }));
        }
    }
    changes
}

/// All the items of an array at once.
fn whole_array(value: &Value, index: usize, round: u32) -> Vec<Change> {
    let column = &value.field.columns[index];
    let each = |change: &dyn Fn(&str) -> Option<String>| {
        let changed = positions(value, index).filter_map(|(at, item)| Some((at, change(item)?)));
        vec![(changed.collect(), Cut::default())]
    };
    match (&column.item, round) {
        (Item::Number { places, .. }, 0 | 2) => each(&|it| {
            Some(print_decimal(
                nearer(column, column.item.number(it)?, round / 2),
                *places,
            ))
        }),
        // The smallest numbers that keep the same order.
        (Item::Number { places, .. }, 1) => {
            let base = simplest(column);
            let numbers = value.column(index).filter_map(|it| column.item.number(it));
            let sorted = numbers.chain([base]).sorted().dedup().collect_vec();
            let rank = |number| sorted.partition_point(|&it| it < number) as i64;
            each(&|it| {
                Some(print_decimal(
                    base + (rank(column.item.number(it)?) - rank(base)),
                    *places,
                ))
            })
        }
        (Item::OneOf(words), 0) => each(&|_| words.first().cloned()),
        _ => Vec::new(),
    }
}

fn single_items(value: &Value, index: usize, round: u32) -> Vec<Change> {
    let column = &value.field.columns[index];
    let items = positions(value, index).take(MOST_PLACES);
    let simpler = items.flat_map(|(position, item)| {
        let forms = match &column.item {
            Item::Text { alphabet, length } => {
                let letter = alphabet.iter().flatten().find(|&&c| c != ' ');
                Either::Left(simpler_texts(
                    item,
                    letter.copied(),
                    length.min != length.max,
                    round,
                ))
            }
            Item::Number { places, .. } => {
                let number = column.item.number(item);
                Either::Right(number.map(|it| print_decimal(nearer(column, it, round), *places)))
            }
            Item::OneOf(words) => Either::Right(words.first().filter(|_| round == 0).cloned()),
        };
        let forms = forms.into_iter().filter(move |form| form != item);
        forms.map(move |form| (vec![(position, form)], Cut::default()))
    });
    simpler.take(MOST_PLACES).collect()
}

/// `text` without a piece, and with a piece turned into `letter`.
fn simpler_texts(text: &str, letter: Option<char>, may_shorten: bool, round: u32) -> Vec<String> {
    let gap = text.len().checked_shr(round).unwrap_or(0);
    let filler: String = letter.into_iter().cycle().take(gap).collect();
    let fillers = may_shorten
        .then_some("")
        .into_iter()
        .chain([filler.as_str()]);
    let pieces = fillers.cartesian_product(starts(text.len(), gap));
    let texts =
        pieces.map(|(filler, start)| [&text[..start], filler, &text[start + gap..]].concat());
    texts.filter(|it| !it.is_empty()).collect()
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
