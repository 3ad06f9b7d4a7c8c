//! The commands that the shopkeeper can type.

use lab_kit::{Text, parse_number, text};

use crate::Date;
use crate::problem::{DATE_FORM, LIMIT};

pub(super) const ORDERS: Text = Text::new(
    "Type sell N, stock N (made today), stock DATE..., fill, next or close.",
    "命令：售货 件数、上货 件数（当天生产）、上货 各件的日期、补满、次日、结算。",
);

pub(super) enum Order {
    Sell(usize),
    Stock(Vec<Date>),
    Fill,
    /// Advance to this day.
    Next(Date),
    Close,
}

impl Order {
    /// Parses the words of one line, or explains what is wrong with them.
    pub(super) fn parse(words: &[&str], today: Date) -> Result<Order, Text<String>> {
        // Allow a measure word, as in 上货 3 件.
        match words.strip_suffix(&["件"]).unwrap_or(words) {
            ["sell" | "售货" | "卖", count] => parse_number(count, 1..=LIMIT).map(Order::Sell),
            ["stock" | "上货" | "进货", goods @ ..] => {
                parse_delivery(goods, today).map(Order::Stock)
            }
            ["fill" | "补满"] => Ok(Order::Fill),
            ["next" | "次日" | "明天"] => today.next_day().map(Order::Next).ok_or_else(|| {
                text!("The calendar ends today.", "今天已是日历的最后一天。").to_strings()
            }),
            ["close" | "结算"] => Ok(Order::Close),
            _ => Err(ORDERS.to_strings()),
        }
    }
}

/// Parses a count, some dates, or both in the format of the assignment.
fn parse_delivery(words: &[&str], today: Date) -> Result<Vec<Date>, Text<String>> {
    let items = with_whole_dates(words);
    let (first, rest) = items.split_first().ok_or_else(|| ORDERS.to_strings())?;
    // A date is always longer than a count.
    if first.len() > LIMIT.to_string().len() {
        return production_dates(&items, today);
    }
    let (count, given) = (parse_number(first, 1..=LIMIT)?, rest.len());
    match given {
        0 => Ok(vec![today; count]),
        _ if given == count => production_dates(rest, today),
        _ => Err(text!(
            "The count is {count}, but the number of dates is {given}.",
            "件数为 {count}，却给出了 {given} 个日期。",
        )
        .to_strings()),
    }
}

fn production_dates(items: &[String], today: Date) -> Result<Vec<Date>, Text<String>> {
    let read = |item: &String| match parse_date(item)? {
        date if date > today => Err(text!(
            "The production date {date} is after today.",
            "生产日期 {date} 晚于今天。",
        )
        .to_strings()),
        date => Ok(date),
    };
    items.iter().map(read).collect()
}

/// Parses a line that consists of one date.
pub(super) fn parse_today(words: &[&str]) -> Result<Date, Text<String>> {
    parse_date(&with_whole_dates(words).join(" "))
}

fn parse_date(item: &str) -> Result<Date, Text<String>> {
    let Text { en, zh } = DATE_FORM;
    Date::parse(item).ok_or_else(|| text!("A date must be {en}.", "请输入{zh}。").to_strings())
}

/// A dialogue separates Chinese characters from digits, so `2025年3月7日` arrives as six words. This
/// joins them again.
fn with_whole_dates(words: &[&str]) -> Vec<String> {
    let is_one_date = |left: &&str, right: &&str| {
        matches!(*left, "年" | "月") || matches!(*right, "年" | "月" | "日")
    };
    words.chunk_by(is_one_date).map(<[_]>::concat).collect()
}
