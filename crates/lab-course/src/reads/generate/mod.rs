//! Makes inputs from a description: random ones, and the boundary cases.
//!
//! An earlier choice can leave no valid choice for a later value. The generator then tries again:
//! first the row, then the turn of a `repeat`, and then the whole input at another size.

mod edges;
mod items;
mod parts;
mod sizes;

use std::iter::successors;

use itertools::Itertools;
use lab_cards::Random;
use lab_kit::course::Scale;
use lab_kit::{Text, text};

use super::description::{Column, Item};
use super::values::Latest;
use super::{Reads, Values};
use crate::Failure;

/// No generated input is longer than this.
const MOST_BYTES: usize = 4 << 20;

/// Up to this size, a person may want to follow the input by hand.
const SMALL_SIZE: usize = 10;

/// If the rules allow no input within the scale, larger ones are tried up to this size.
const LARGEST_TO_TRY: usize = 1000;

/// How often each scale is tried.
const ATTEMPTS: usize = 4;

const MOST_EXTREMES: usize = 8;

/// What kind of input is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Random,
    Smallest,
    Largest,
    AllMin,
    AllMax,
    AllEqual,
    Ascending,
    Descending,
    Path,
    Star,
    Dense,
}

/// Why an attempt was given up.
enum Stop {
    TooLong,
    Impossible(Failure),
}

impl From<Failure> for Stop {
    fn from(why: Failure) -> Stop {
        Stop::Impossible(why)
    }
}

/// One attempt to make an input.
struct Generator<'a> {
    reads: &'a Reads,
    random: &'a mut Random,
    style: Style,
    scale: Scale,
    /// Whether the items should be small and often equal.
    is_small: bool,
    /// The column that is made as large as the scale allows. The other sizes are random.
    leading: Option<usize>,
    /// Whether a row or a turn is being tried again.
    is_retrying: bool,
    latest: Latest,
    values: Values,
    /// At least the length of all that has been made, including what was thrown away.
    bytes: usize,
}

impl Reads {
    /// Whether every part has its ranges, so that inputs can be generated and made smaller.
    pub fn can_generate(&self) -> bool {
        self.columns().all(has_ranges)
    }

    /// A random valid input, as near to `scale` as the description and a limit of 4 MiB allow.
    pub fn generate(&self, random: &mut Random, scale: Scale) -> Result<String, Text<String>> {
        self.make(random, scale, Style::Random)
    }

    /// The boundary cases within `scale`, each with its name. They are the same every time.
    pub fn extremes(&self, scale: Scale) -> Result<Vec<(String, String)>, Text<String>> {
        let mut styles = vec![
            ("smallest", Style::Smallest),
            ("all-min", Style::AllMin),
            ("all-max", Style::AllMax),
        ];
        if self.fields().any(|field| field.graph.is_some()) {
            styles.extend([
                ("path", Style::Path),
                ("star", Style::Star),
                ("dense", Style::Dense),
            ]);
        }
        if self
            .fields()
            .any(|field| field.count.is_some() && field.graph.is_none())
        {
            styles.extend([
                ("ascending", Style::Ascending),
                ("descending", Style::Descending),
                ("all-equal", Style::AllEqual),
            ]);
        }
        let make = |style| self.make(&mut Random::new(1), scale, style);
        let largest = ("largest", make(Style::Largest)?);
        // The rules may allow no input of some style, which is no fault of the description.
        let others = styles
            .into_iter()
            .filter_map(|(name, style)| Some((name, make(style).ok()?)));
        let mut cases: Vec<(String, String)> = Vec::new();
        for (name, input) in others.take(MOST_EXTREMES - 1).chain([largest]) {
            if cases.iter().all(|(_, earlier)| *earlier != input) {
                cases.push((name.to_owned(), input));
            }
        }
        Ok(cases)
    }

    fn make(
        &self,
        random: &mut Random,
        mut scale: Scale,
        style: Style,
    ) -> Result<String, Text<String>> {
        if let Some(Column { name, .. }) = self.columns().find(|it| !has_ranges(it)) {
            return Err(text!(
                "no input can be generated until `{name}` has its ranges: `min` and `max` for a number; `one_of`, or `alphabet` and `max_length`, for text",
                "`{name}` 没有给出范围，无法生成输入：数须有 `min` 和 `max`；字符串须有 `one_of`，或者 `alphabet` 和 `max_length`",
            )
            .to_strings());
        }
        let largest = self.largest().size;
        scale.size = match style {
            Style::Smallest => 0,
            _ => scale.size.min(largest).min(MOST_BYTES),
        };
        let is_small = style == Style::Random && scale.size <= SMALL_SIZE && scale.size < largest;
        let mut reason = None;
        for scale in scales_to_try(scale) {
            for _ in 0..ATTEMPTS {
                let mut generator = Generator {
                    reads: self,
                    leading: sizes::leading_column(self, random, scale.size),
                    random,
                    style,
                    scale,
                    is_small: is_small && scale.size <= SMALL_SIZE,
                    is_retrying: false,
                    latest: Latest::new(self.roles.len()),
                    values: Values::default(),
                    bytes: 0,
                };
                match generator.parts(&self.parts) {
                    Ok(()) => return Ok(generator.values.to_string()),
                    Err(Stop::TooLong) => break,
                    Err(Stop::Impossible(why)) => reason = reason.or(Some(why)),
                }
            }
        }
        let too_long = text!("it would be longer than 4 MiB", "输入会超过 4 MiB");
        let reason = reason.unwrap_or_else(|| too_long.into());
        let Text { en, zh } = reason.text();
        Err(text!(
            "no input could be generated from `reads`: {en}",
            "无法根据 `reads` 生成输入：{zh}",
        )
        .to_strings())
    }
}

fn has_ranges(column: &Column) -> bool {
    match &column.item {
        Item::Number { bounds, .. } => bounds.min.is_some() && bounds.max.is_some(),
        Item::OneOf(_) => true,
        Item::Text { alphabet, length } => alphabet.is_some() && length.max.is_some(),
    }
}

/// The scale that was asked for, then smaller ones, and as a last resort larger ones.
fn scales_to_try(wanted: Scale) -> impl Iterator<Item = Scale> {
    let smaller = successors(Some(wanted.size), |&size| {
        (size > 0).then_some(size * 2 / 3)
    });
    let larger = successors(Some(wanted.size), |size| Some(2 * size + 1));
    let larger = larger.take_while(|&size| size <= LARGEST_TO_TRY);
    let values = [wanted.value, usize::MAX];
    let larger = larger
        .cartesian_product(values)
        .map(|(size, value)| Scale { size, value });
    smaller
        .map(move |size| Scale { size, ..wanted })
        .chain(larger)
}

/// A random number from `min` to `max`.
fn between(random: &mut Random, min: i64, max: i64) -> i64 {
    let gap = max.abs_diff(min).try_into().unwrap_or(usize::MAX);
    min.saturating_add_unsigned(random.number(0..=gap) as u64)
}

fn no_room(column: &Column) -> Stop {
    let name = &column.name;
    let why = text!(
        "the ranges and rules leave no possible value for `{name}`",
        "在所给的范围和规则下，`{name}` 无值可取",
    );
    Stop::Impossible(why.into())
}
