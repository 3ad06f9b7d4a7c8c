//! Which dates exist, and which spellings are read.

use std::iter::successors;

use proptest::prelude::*;
use shelf_stack::Date;

#[test]
fn february_has_a_29th_only_in_leap_years() {
    for (year, is_leap) in [(2024, true), (2025, false), (1900, false), (2000, true)] {
        assert_eq!(Date::new(year, 2, 29).is_some(), is_leap, "{year}");
    }
}

#[test]
fn four_centuries_have_146_097_days_in_rising_order() {
    let days = successors(Date::new(9600, 1, 1), |date| date.next_day());
    let days: Vec<Date> = days.take(200_000).collect();
    assert_eq!(days.len(), 146_097);
    assert!(days.is_sorted_by(|a, b| a < b));
    assert_eq!(days.last().copied(), Date::new(9999, 12, 31));
}

#[test]
fn what_is_no_day_or_not_just_one_is_refused() {
    let no_day = "2025-04-31 2025-13-01 2025-00-10 2025-01-00 0000-01-01 0999-12-31";
    let unclear = "2025111 202537 250307 25-03-07 03/07/2025 3月7日 2025-03 2025";
    let misspelt = "2025-3/7 2025-003-07 2025-+3-7 +025-3-7 2025-3-7- 2025--7 2025年3月7 \
                    12025-3-7 202503070 2025+3+7 202年3月7日 20251月";
    for text in [no_day, unclear, misspelt].join(" ").split(' ').chain([""]) {
        assert_eq!(Date::parse(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn every_spelling_gives_the_same_date(
        year in 1000..=9999u16,
        month in 1..=12u8,
        day in 1..=31u8,
    ) {
        let (date, clean) = (Date::new(year, month, day), format!("{year}-{month:02}-{day:02}"));
        prop_assert!(date.is_some() || day > 28);
        prop_assert!(date.is_none_or(|date| date.to_string() == clean));
        for text in [
            clean,
            format!("{year}-{month}-{day}"),
            format!("{year}/{month}/{day}"),
            format!("{year}.{month}.{day}"),
            format!("{year}{month:02}{day:02}"),
            format!("{year}年{month}月{day}日"),
            format!("{year}年{month:02}月{day:02}日"),
        ] {
            prop_assert_eq!(Date::parse(&text), date, "{}", text);
        }
    }
}
