//! Production dates: which days exist, and how they are written.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::str::FromStr;

use lab_cards::Random;

const YEARS: RangeInclusive<u16> = 1000..=9999;

/// A day of the Gregorian calendar, in the years 1000 to 9999. An earlier date compares as less.
///
/// ```
/// use shelf_stack::Date;
///
/// let leap_day = Date::parse("2024年2月29日").expect("2024 is a leap year");
/// assert_eq!(leap_day.to_string(), "2024-02-29");
/// assert_eq!(leap_day.next_day(), Date::new(2024, 3, 1));
/// assert_eq!(Date::parse("2025-02-29"), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    // The derived `Ord` compares the fields in this order.
    year: u16,
    month: u8,
    day: u8,
}

impl Date {
    /// Returns that date, or `None` if it does not exist.
    pub fn new(year: u16, month: u8, day: u8) -> Option<Date> {
        let is_real = YEARS.contains(&year)
            && (1..=12).contains(&month)
            && (1..=days_in_month(year, month)).contains(&day);
        is_real.then_some(Date { year, month, day })
    }

    /// Parses `2025-03-07`, `2025-3-7`, `2025/3/7`, `2025.3.7`, `20250307` or `2025年3月7日`.
    pub fn parse(text: &str) -> Option<Date> {
        let (year, rest) = text.split_at_checked(4)?;
        let (month, day) = month_and_day(rest)?;
        Date::new(number(year, 4)?, number(month, 2)?, number(day, 2)?)
    }

    /// Returns the next day, or `None` after the last day of 9999.
    pub fn next_day(self) -> Option<Date> {
        Date::new(self.year, self.month, self.day + 1)
            .or_else(|| Date::new(self.year, self.month + 1, 1))
            .or_else(|| Date::new(self.year + 1, 1, 1))
    }

    /// Picks a day within two years, so that dates can differ in all three parts but are sometimes
    /// equal.
    pub(crate) fn random(random: &mut Random) -> Date {
        let year = random.pick(&[2024, 2025]);
        let month = random.number(1..=12) as u8;
        let day = random.number(1..=days_in_month(year, month).into()) as u8;
        Date { year, month, day }
    }
}

impl Display for Date {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

fn days_in_month(year: u16, month: u8) -> u8 {
    match month {
        2 if is_leap(year) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn is_leap(year: u16) -> bool {
    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
}

/// Splits the text after the year into the month and the day.
fn month_and_day(text: &str) -> Option<(&str, &str)> {
    let mut chars = text.chars();
    match chars.next()? {
        sign @ ('-' | '/' | '.') => chars.as_str().split_once(sign),
        '年' => chars.as_str().strip_suffix('日')?.split_once('月'),
        // Without separators, both need two digits: 2025111 could be in January or in November.
        _ if text.len() == 4 => text.split_at_checked(2),
        _ => None,
    }
}

/// Parses up to `most_digits` digits. `str::parse` alone would also accept `+3` and `003`.
fn number<N: FromStr>(text: &str, most_digits: usize) -> Option<N> {
    let is_plain = text.len() <= most_digits && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| is_plain)
}
