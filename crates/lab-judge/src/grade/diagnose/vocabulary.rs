//! What can be said about an input in the problem's own terms, such as "m is 1".

use std::rc::Rc;

use itertools::Itertools;
use lab_course::{ValueKind, Values};
use lab_kit::{Message, Text, text};

use super::columns::Column;

/// A smaller number is unlikely to be too large for a type, or for an array that it indexes.
const LEAST_OVERFLOW: i64 = 10;

/// How many different items of a list are each made a condition.
const MOST_ITEMS: usize = 8;

/// Something that is true of some inputs.
#[derive(Clone)]
pub(super) struct Condition {
    /// It fits after "when", and between “当” and “时”.
    pub(super) words: Text<String>,
    test: Rc<dyn Fn(&Values) -> bool>,
}

impl Condition {
    pub(super) fn holds(&self, values: &Values) -> bool {
        (self.test)(values)
    }

    pub(super) fn or(&self, other: &Condition) -> Condition {
        let (Text { en, zh }, Text { en: or, zh: or_zh }) = (&self.words, &other.words);
        let both = [self.clone(), other.clone()];
        let test = move |values: &Values| both.iter().any(|it| it.holds(values));
        condition(text!("{en} or {or}", "{zh}或{or_zh}"), test)
    }
}

/// The conditions that hold for `values`, the simplest first.
pub(super) fn conditions(values: &Values) -> Vec<Condition> {
    let columns = Column::all(values);
    let numbers = columns.iter().filter(|it| it.is_number()).collect_vec();
    let mut all = Vec::new();
    for column in &columns {
        all.extend(match column.is_list {
            true => of_a_list(column, values),
            false => of_one_item(column, values),
        });
    }
    all.extend(of_all_data(&columns, values));
    for (number, other) in numbers.into_iter().cartesian_product(&columns) {
        if other.is_integer && other.name != number.name && (number.is_count || !other.is_list) {
            all.extend(comparisons(other, number));
        }
    }
    all.extend(of_edges());
    all.retain(|condition| condition.holds(values));
    all
}

pub(super) fn condition(words: Message, test: impl Fn(&Values) -> bool + 'static) -> Condition {
    Condition {
        words: words.to_strings(),
        test: Rc::new(test),
    }
}

/// A condition on the items of `column`.
fn on_items(
    column: &Column,
    words: Message,
    test: impl Fn(&[&str]) -> bool + 'static,
) -> Condition {
    let column = column.clone();
    condition(words, move |values| test(&column.items(values)))
}

/// A condition on the items of `column` that are integers. It never holds if there are none.
fn on_numbers(
    column: &Column,
    words: Message,
    test: impl Fn(&[i64]) -> bool + 'static,
) -> Condition {
    let column = column.clone();
    condition(words, move |values| {
        let numbers = column.numbers(values);
        !numbers.is_empty() && test(&numbers)
    })
}

fn of_one_item(column: &Column, values: &Values) -> Vec<Condition> {
    let Text { en, zh } = &column.label;
    let item = column.items(values).concat();
    let wanted = item.clone();
    let mut all = vec![
        on_items(
            column,
            text!("{en} is {item}", "{zh}为 {item} "),
            move |it| it == [&wanted],
        ),
        on_numbers(column, text!("{en} is negative", "{zh}为负数"), |it| {
            it[0] < 0
        }),
        on_numbers(column, text!("{en} is even", "{zh}为偶数"), |it| {
            it[0] % 2 == 0
        }),
        on_numbers(column, text!("{en} is odd", "{zh}为奇数"), |it| {
            it[0] % 2 != 0
        }),
    ];
    for most in thresholds(column, values).filter(|_| !column.is_count) {
        let words = text!("{en} is above {most}", "{zh}大于 {most} ");
        all.push(on_numbers(column, words, move |it| it[0] > most));
    }
    all
}

fn of_a_list(column: &Column, values: &Values) -> Vec<Condition> {
    let Text { en, zh } = &column.label;
    let mut all = Vec::new();
    for item in column.items(values).into_iter().unique().take(MOST_ITEMS) {
        let words = text!("one of {en} is {item}", "{zh}中有 {item} ");
        let wanted = item.to_owned();
        all.push(on_items(column, words, move |it| it.contains(&&*wanted)));
    }
    all.extend([
        on_items(
            column,
            text!("two of {en} are equal", "{zh}中有两个相等"),
            |it| !it.iter().all_unique(),
        ),
        on_items(
            column,
            text!(
                "two of {en} are equal and next to each other",
                "{zh}中有相邻的两个相等"
            ),
            |it| it.windows(2).any(|pair| pair[0] == pair[1]),
        ),
        on_items(
            column,
            text!("all of {en} are equal", "{zh}全都相等"),
            |it| it.len() > 1 && it.iter().all_equal(),
        ),
        on_numbers(
            column,
            text!("one of {en} is negative", "{zh}中有负数"),
            |it| it.iter().any(|&it| it < 0),
        ),
        on_numbers(
            column,
            text!("all of {en} are negative", "{zh}全是负数"),
            |it| it.iter().all(|&it| it < 0),
        ),
        on_numbers(
            column,
            text!("the first of {en} is the largest", "{zh}中第一个最大"),
            |it| it.first() == it.iter().max(),
        ),
        on_numbers(
            column,
            text!("the last of {en} is the largest", "{zh}中最后一个最大"),
            |it| it.last() == it.iter().max(),
        ),
        on_numbers(
            column,
            text!("the first of {en} is the smallest", "{zh}中第一个最小"),
            |it| it.first() == it.iter().min(),
        ),
        on_numbers(
            column,
            text!("the last of {en} is the smallest", "{zh}中最后一个最小"),
            |it| it.last() == it.iter().min(),
        ),
    ]);
    for most in thresholds(column, values) {
        let words = text!("one of {en} is above {most}", "{zh}中有大于 {most} 的数");
        all.push(on_numbers(column, words, move |it| {
            it.iter().any(|&it| it > most)
        }));
    }
    all
}

/// Conditions on every number that is no length. A program often treats them alike, as it does a
/// first count and the passwords.
fn of_all_data(columns: &[Column], values: &Values) -> Vec<Condition> {
    let data = columns.iter().filter(|it| it.is_integer && !it.is_count);
    let data = Rc::new(data.cloned().collect_vec());
    if data.len() < 2 {
        return Vec::new();
    }
    let one_of = |it: &Column| match it.is_list {
        true => format!("one of {}", it.label.en),
        false => it.label.en.clone(),
    };
    let en = data.iter().map(one_of).join(" or ");
    let zh = data.iter().map(|it| &it.label.zh).join("或");
    let any = |words: Message, test: Box<dyn Fn(i64) -> bool>| {
        let data = data.clone();
        condition(words, move |values| {
            data.iter().flat_map(|it| it.numbers(values)).any(&test)
        })
    };
    let mut all = Vec::new();
    for item in [0, 1] {
        let words = text!("{en} is {item}", "{zh}中有 {item} ");
        all.push(any(words, Box::new(move |it| it == item)));
    }
    for most in data.iter().flat_map(|it| thresholds(it, values)).unique() {
        let words = text!("{en} is above {most}", "{zh}中有大于 {most} 的数");
        all.push(any(words, Box::new(move |it| it > most)));
    }
    all
}

/// A shrunk input's largest number is just above what the program can take, or one further if that
/// passed by luck. An odd threshold comes first, since a type's largest value is odd.
fn thresholds(column: &Column, values: &Values) -> impl Iterator<Item = i64> {
    let largest = column.numbers(values).into_iter().max();
    let largest = largest.filter(|&it| it >= LEAST_OVERFLOW).into_iter();
    let below = largest.flat_map(|largest| [largest - 1, largest - 2]);
    below.sorted_by_key(|most| most % 2 == 0)
}

/// Conditions that compare some item of `column` with a single `number`.
fn comparisons(column: &Column, number: &Column) -> [Condition; 3] {
    let Text { en, zh } = &column.label;
    let Text { en, zh } = match column.is_list {
        true => text!("one of {en}", "{zh}中有一个").to_strings(),
        false => column.label.clone(),
    };
    let Text {
        en: other,
        zh: other_zh,
    } = &number.label;
    let compare = |words: Message, test: fn(i64, i64) -> bool| {
        let (column, number) = (column.clone(), number.clone());
        condition(words, move |values| {
            let is_met = |other| column.numbers(values).into_iter().any(|it| test(it, other));
            number.number(values).is_some_and(is_met)
        })
    };
    [
        compare(
            text!("{en} equals {other}", "{zh}等于{other_zh}"),
            |a, b| a == b,
        ),
        compare(
            text!("{en} is above {other}", "{zh}大于{other_zh}"),
            |a, b| a > b,
        ),
        compare(
            text!("{en} is a multiple of {other}", "{zh}是{other_zh}的倍数"),
            |a, b| a.checked_rem(b) == Some(0),
        ),
    ]
}

fn of_edges() -> [Condition; 2] {
    [
        condition(
            text!("an edge goes from a vertex to itself", "图中有自环"),
            |values| edges(values).any(|(from, to)| from == to),
        ),
        condition(
            text!("an edge is repeated", "图中有重复的边"),
            |values| !edges(values).all_unique(),
        ),
    ]
}

fn edges(values: &Values) -> impl Iterator<Item = (&str, &str)> {
    let parts = values.parts.iter();
    let parts = parts.filter(|part| part.kind() == ValueKind::Edges);
    parts.flat_map(|part| part.column(0).zip(part.column(1)))
}
