//! The shops with the fullest stacks, the most steps and the most goods.

use std::iter::successors;

use lab_cards::Random;

use crate::rules::Step;
use crate::{Date, Problem};

/// On the largest shelf, 1,000 deliveries of this size total more goods than a `short` can hold.
const USUAL_DELIVERY: usize = 33;

pub(super) fn all(random: &mut Random, size: usize) -> Vec<(&'static str, Problem)> {
    let shop = |capacity, mut steps: Vec<Step>| {
        steps.truncate(size);
        Problem { capacity, steps }
    };
    let too_large = vec![
        Step::Stock(any_dates(random, size)),
        Step::Stock(any_dates(random, 1)),
        Step::Sell(size),
    ];
    vec![
        ("full-stacks", shop(size, full_stacks(random, size))),
        ("most-steps", shop(size, most_steps(random, size))),
        ("one-place", shop(1, too_large)),
    ]
}

fn full_stacks(random: &mut Random, size: usize) -> Vec<Step> {
    let last_day = Date::new(9999, 12, 31).expect("it is a real day");
    vec![
        Step::Stock(any_dates(random, size)),
        Step::Sell(1),
        // All the other goods go to the spare stack, to make way for this one.
        Step::Stock(vec![last_day]),
        Step::Sell(size),
        Step::Stock(vec![last_day; size]),
        Step::Stock(vec![last_day]),
        Step::Sell(size.max(2) - 1),
        // This delivery is refused, with the largest possible number of free places.
        Step::Stock(any_dates(random, size)),
    ]
}

/// Deliveries that are sold immediately. Their dates are consecutive, to cover every month's end.
fn most_steps(random: &mut Random, size: usize) -> Vec<Step> {
    let goods = size.min(USUAL_DELIVERY);
    let mut days = successors(Date::new(1899, 12, 28), |day| day.next_day());
    let mut steps = Vec::new();
    while steps.len() < size {
        let mut delivery: Vec<Date> = days.by_ref().take(goods).collect();
        random.shuffle(&mut delivery);
        steps.extend([Step::Stock(delivery), Step::Sell(goods)]);
    }
    steps
}

/// Days from all the years that are allowed.
fn any_dates(random: &mut Random, count: usize) -> Vec<Date> {
    let mut dates = Vec::new();
    while dates.len() < count {
        let year = random.number(1000..=9999) as u16;
        let (month, day) = (random.number(1..=12) as u8, random.number(1..=31) as u8);
        dates.extend(Date::new(year, month, day));
    }
    dates
}
