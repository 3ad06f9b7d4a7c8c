//! What the shopkeeper may type.

use lab_kit::{Text, parse_number, text};

use crate::Date;
use crate::problem::{DATE_FORM, LIMIT};

pub(super) const ORDERS: Text = Text::new(
    "Type sell N, stock N (made today), stock DATE..., fill, next or close.",
    "可输入：售货 件数、上货 件数（当天生产）、上货 日期…、补满、次日、结算。",
);

pub(super) enum Order {
    Sell(usize),
    Stock(Vec<Date>),
    Fill,
    /// Go on to this day.
    Next(Date),
    Close,
}

impl Order {
    /// Reads the words of one line, or says what is wrong with them.
    pub(super) fn parse(words: &[&str], today: Date) -> Result<Order, Text<String>> {
        match words {
            ["sell" | "售货", count] => parse_number(count, 1..=LIMIT).map(Order::Sell),
            ["stock" | "上货", goods @ ..] => parse_delivery(goods, today).map(Order::Stock),
            ["fill" | "补满"] => Ok(Order::Fill),
            ["next" | "次日"] => today.next_day().map(Order::Next).ok_or_else(|| {
                text!("The calendar ends today.", "今天已是日历的最后一天。").to_strings()
            }),
            ["close" | "结算"] => Ok(Order::Close),
            _ => Err(ORDERS.to_strings()),
        }
    }
}

/// Reads a count, some dates, or both as the assignment writes them.
fn parse_delivery(words: &[&str], today: Date) -> Result<Vec<Date>, Text<String>> {
    let (first, rest) = words.split_first().ok_or_else(|| ORDERS.to_strings())?;
    // No date is as short as a count may be.
    if first.len() > LIMIT.to_string().len() {
        return production_dates(words, today);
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

fn production_dates(words: &[&str], today: Date) -> Result<Vec<Date>, Text<String>> {
    let read = |word: &&str| match parse_date(word)? {
        date if date > today => Err(text!(
            "The production date {date} is after today.",
            "生产日期 {date} 晚于今天。",
        )
        .to_strings()),
        date => Ok(date),
    };
    words.iter().map(read).collect()
}

pub(super) fn parse_date(word: &str) -> Result<Date, Text<String>> {
    let Text { en, zh } = DATE_FORM;
    Date::parse(word).ok_or_else(|| text!("A date must be {en}.", "请输入{zh}。").to_strings())
}
