//! The rules that items must follow, and what is said when one is broken.

use std::collections::HashSet;

use itertools::Itertools;
use lab_kit::{Text, text};

use super::Value;
use super::description::{Column, Field, Item, print_decimal};
use super::expression::Known;
use crate::Failure;

pub(super) fn allows(
    field: &Field,
    column: &Column,
    item: &str,
    known: &Known,
) -> Result<bool, Failure> {
    Ok(match &column.item {
        Item::Number { bounds, .. } => {
            let (min, max) = bounds.values(known)?;
            let number = column.item.number(item);
            number.is_some_and(|it| (min..=max).contains(&it))
        }
        Item::OneOf(words) => words.iter().any(|word| word == item),
        Item::Text { alphabet, length } => {
            let (min, max) = length.values(known)?;
            let is_in = |all: &[char]| {
                item.chars()
                    .all(|c| all.contains(&c) || field.once.contains(c))
            };
            (min..=max).contains(&(item.len() as i64)) && alphabet.as_deref().is_none_or(is_in)
        }
    })
}

/// Why `item` is not allowed. An empty one means that the input has ended.
pub(super) fn refusal(
    field: &Field,
    column: &Column,
    row: usize,
    item: &str,
    known: &Known,
) -> Result<Failure, Failure> {
    let (name, number, item) = (&column.name, row + 1, excerpt(item));
    let Text {
        en: what,
        zh: what_zh,
    } = match field.count {
        Some(_) => text!("item {number} of `{name}`", "`{name}` 的第 {number} 项").to_strings(),
        None => text!("`{name}`", "`{name}` ").to_strings(),
    };
    let Text { en, zh } = expectation(field, column, known)?;
    Ok(if item.is_empty() {
        text!(
            "the input ends before {what}, which must be {en}",
            "输入已结束，但还缺少 {what_zh}（应为{zh}）",
        )
        .into()
    } else {
        text!(
            "{what} must be {en}, but is `{item}`",
            "{what_zh}应为{zh}，实际却是“{item}”",
        )
        .into()
    })
}

/// What an item of `column` must be, in words.
fn expectation(field: &Field, column: &Column, known: &Known) -> Result<Text<String>, Failure> {
    let range = |(min, max), places| {
        let (low, high) = (print_decimal(min, places), print_decimal(max, places));
        match (min, max) {
            (i64::MIN, i64::MAX) => text!("within 64 bits", "不超过 64 位").to_strings(),
            (i64::MIN, _) => text!("at most {high}", "不大于 {high}").to_strings(),
            (_, i64::MAX) => text!("at least {low}", "不小于 {low}").to_strings(),
            _ if min == max => text!("exactly {low}", "恰为 {low}").to_strings(),
            _ => text!("from {low} to {high}", "{low}～{high}").to_strings(),
        }
    };
    Ok(match &column.item {
        Item::Number { bounds, places, .. } => {
            let Text { en, zh } = range(bounds.values(known)?, *places);
            match places {
                0 => text!("an integer ({en})", "整数（{zh}）").to_strings(),
                _ => text!(
                    "a number with at most {places} decimal places ({en})",
                    "至多有 {places} 位小数的数（{zh}）",
                )
                .to_strings(),
            }
        }
        Item::OneOf(words) => {
            let words = excerpt(&words.join(" "));
            text!("one of `{words}`", "“{words}”之一").to_strings()
        }
        Item::Text { alphabet, length } => {
            let Text { en, zh } = range(length.values(known)?, 0);
            let all = alphabet.iter().flatten().unique().join("") + &field.once;
            match alphabet {
                None => text!("text (length in bytes {en})", "字符串（字节数：{zh}）").to_strings(),
                Some(_) => text!(
                    "text of the characters `{all}` (length {en})",
                    "由“{all}”中的字符组成的字符串（长度：{zh}）",
                )
                .to_strings(),
            }
        }
    })
}

/// Checks the rules that concern several items. An error has the position of the item at fault.
pub(super) fn check_together(value: &Value, known: &Known) -> Result<(), (usize, Failure)> {
    let field = &value.field;
    let (mut seen, mut previous) = (HashSet::new(), vec![None; field.columns.len()]);
    for (index, (column, item)) in value.cells().enumerate() {
        if !column.distinct && !column.sorted {
            continue;
        }
        // Each array is compared within itself, and single values with each other.
        let group = if value.is_array() {
            index % field.columns.len()
        } else {
            0
        };
        let (name, key) = (&column.name, column.item.key(item));
        if column.distinct && !seen.insert((group, key)) {
            let item = excerpt(item);
            let why = text!(
                "`{name}` must be distinct, but `{item}` appears again",
                "`{name}` 不能有重复的值，但“{item}”再次出现",
            );
            return Err((index, why.into()));
        }
        if column.sorted && previous[group].replace(key) > Some(key) {
            let item = excerpt(item);
            let why = text!(
                "`{name}` must be sorted, but `{item}` is less than the item before it",
                "`{name}` 应从小到大排列，但“{item}”小于它的前一项",
            );
            return Err((index, why.into()));
        }
    }
    for character in field.once.chars() {
        let counts = value.items.iter().map(|row| row.matches(character).count());
        let (name, times) = (&field.columns[0].name, counts.sum::<usize>());
        if times != 1 {
            let why = text!(
                "`{name}` must have exactly one `{character}`, but has {times}",
                "`{name}` 中应恰有一个“{character}”，实际有 {times} 个",
            );
            return Err((0, why.into()));
        }
    }
    match &field.graph {
        Some(graph) => graph.check(value, known),
        None => Ok(()),
    }
}

/// The start of a text, short enough to quote and safe to show in a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { '?' } else { c });
    let start: String = characters.by_ref().take(40).collect();
    start + characters.next().map_or("", |_| "…")
}
