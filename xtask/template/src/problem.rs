//! The input: how it is read, printed and generated at random.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

const MAX_COUNT: usize = 100_000;
pub(crate) const MAX_NUMBER: usize = 999;

/// The numbers to reverse. There is at least one.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) numbers: Vec<usize>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The count n, then n numbers.",
        "先输入个数 n，再输入 n 个数。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The count of numbers", "数的个数"),
        range: 1..=MAX_COUNT,
        default: 5,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let count = input.number(text!("the count", "个数"), 1..=MAX_COUNT)?;
        let numbers = input.list(count, |input, n| {
            input.number(text!("number {n}", "第 {n} 个数"), 0..=MAX_NUMBER)
        })?;
        Ok(Problem { numbers })
    }

    fn sample(random: &mut Random, count: usize) -> Problem {
        let numbers = (0..count).map(|_| random.number(0..=MAX_NUMBER)).collect();
        Problem { numbers }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.numbers.len(), spaced(&self.numbers))
    }
}
