//! The input: the first count and everyone's password.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

const MAX_PEOPLE: usize = 1_000_000;
pub(crate) const MAX_COUNT: usize = 1_000_000_000;

/// The first count and the passwords of persons 1 to n. Each is at least 1.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) first_count: usize,
    pub(crate) passwords: Vec<usize>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The number of people n, the first count m, then the n passwords.",
        "依次输入人数 n、初始报数上限 m 和 n 个人的密码。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of people", "人数"),
        range: 1..=MAX_PEOPLE,
        default: 7,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let people = input.number(text!("the number of people", "人数"), 1..=MAX_PEOPLE)?;
        let first_count = input.number(text!("the first count", "初始报数上限"), 1..=MAX_COUNT)?;
        let passwords = input.list(people, |input, n| {
            let what = text!("the password of person {n}", "第 {n} 个人的密码");
            input.number(what, 1..=MAX_COUNT)
        })?;
        Ok(Problem {
            first_count,
            passwords,
        })
    }

    fn sample(random: &mut Random, people: usize) -> Problem {
        // These are small enough to follow by hand, and large enough to go around more than once.
        let mut count = || random.number(1..=3 * people);
        Problem {
            first_count: count(),
            passwords: (0..people).map(|_| count()).collect(),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.passwords.len(), self.first_count)?;
        writeln!(f, "{}", spaced(&self.passwords))
    }
}
