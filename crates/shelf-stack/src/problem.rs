//! The input: the shelf's capacity, and the deliveries and sales.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

use crate::Date;
use crate::rules::Step;

/// The upper limit for the capacity, the number of steps, and the number of goods in one step.
pub(crate) const LIMIT: usize = 2000;

pub(crate) const DATE_FORM: Text = Text::new(
    "a real day such as 2025-03-07",
    "实际存在的日期，如 2025-03-07",
);

/// The capacity and the steps. Each step involves at least one item.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) capacity: usize,
    pub(crate) steps: Vec<Step>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The capacity, the number of steps, then each: stock k and k dates, or sell k.",
        "先输入货架容量和操作总数，再输入各次操作：stock k 及 k 个生产日期，或 sell k。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The capacity and the number of steps", "货架容量和操作总数"),
        range: 1..=LIMIT,
        default: 6,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let capacity = input.number(text!("the capacity", "货架容量"), 1..=LIMIT)?;
        let count = input.number(text!("the number of steps", "操作总数"), 1..=LIMIT)?;
        let steps = input.list(count, read_step)?;
        Ok(Problem { capacity, steps })
    }

    fn sample(random: &mut Random, size: usize) -> Problem {
        Problem {
            capacity: size,
            steps: random_steps(random, size, size),
        }
    }
}

fn read_step(input: &mut Reader<'_>, step: usize) -> Result<Step, InputError> {
    let command = input.choice(text!("step {step}", "第 {step} 次操作"), &["stock", "sell"])?;
    let what = text!(
        "the number of goods in step {step}",
        "第 {step} 次操作的件数"
    );
    let count = input.number(what, 1..=LIMIT)?;
    if command == "sell" {
        return Ok(Step::Sell(count));
    }
    let delivery = input.list(count, |input, n| {
        let what = text!("date {n} of step {step}", "第 {step} 次操作的第 {n} 个日期");
        input.parsed(what, DATE_FORM, Date::parse)
    })?;
    Ok(Step::Stock(delivery))
}

/// Generates `count` steps for a shelf that starts empty. Some steps ask for exactly as much as is
/// possible, and some for one item more.
pub(crate) fn random_steps(random: &mut Random, capacity: usize, count: usize) -> Vec<Step> {
    let mut on_shelf = 0;
    let mut steps = Vec::new();
    for _ in 0..count {
        // The emptier the shelf is, the more likely a delivery is.
        let is_delivery = random.number(0..=capacity + 1) > on_shelf;
        let room = capacity - on_shelf;
        let possible = if is_delivery { room } else { on_shelf };
        let goods = match random.number(1..=8) {
            1 => possible,
            2 => possible + 1,
            _ => random.number(1..=possible.max(1)),
        };
        let goods = goods.clamp(1, capacity);
        if is_delivery {
            on_shelf += if goods <= room { goods } else { 0 };
            steps.push(Step::Stock(random_dates(random, goods)));
        } else {
            on_shelf = on_shelf.saturating_sub(goods);
            steps.push(Step::Sell(goods));
        }
    }
    steps
}

pub(crate) fn random_dates(random: &mut Random, count: usize) -> Vec<Date> {
    (0..count).map(|_| Date::random(random)).collect()
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.capacity, self.steps.len())?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Stock(dates) => writeln!(f, "stock {} {}", dates.len(), spaced(dates)),
            Step::Sell(wanted) => writeln!(f, "sell {wanted}"),
        })
    }
}
