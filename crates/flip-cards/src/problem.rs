//! The input: the order of the cards and the last base.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

const MAX_CARDS: usize = 10_000_000;

/// The numbers 1 to n in their order on the table, and the last base, which is at most n.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) numbers: Vec<u32>,
    pub(crate) last_base: usize,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The number of cards n, the last base b, then the numbers 1 to n in table order.\n\
         End the input after b for cards in order, or after n for b = n as well.",
        "依次输入牌数 n、最后一个基数 b，以及按桌面顺序排列的编号 1～n。\n\
         若输入在 b 之后结束，则牌按 1～n 排列；若只输入 n，则 b 也取 n。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of cards", "牌数"),
        range: 1..=MAX_CARDS,
        default: 13,
    };

    /// Also accepts the short forms `n b` and `n`.
    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let count = input.number(text!("the number of cards", "牌数"), 1..=MAX_CARDS)?;
        let last_base = if input.at_end()? {
            count
        } else {
            input.number(text!("the last base", "最后一个基数"), 1..=count)?
        };
        let numbers = if input.at_end()? {
            in_order(count)
        } else {
            read_numbers(input, count)?
        };
        Ok(Problem { numbers, last_base })
    }

    fn sample(random: &mut Random, count: usize) -> Problem {
        let mut numbers = in_order(count);
        random.shuffle(&mut numbers);
        let last_base = random.number(1..=count);
        Problem { numbers, last_base }
    }
}

pub(crate) fn in_order(count: usize) -> Vec<u32> {
    (1..).take(count).collect()
}

fn read_numbers(input: &mut Reader<'_>, count: usize) -> Result<Vec<u32>, InputError> {
    // One bit for each number, so that a long row stays in the cache.
    let mut seen = vec![0_u64; count / 64 + 1];
    input.list(count, |input, n| {
        let what = text!("the number on card {n}", "第 {n} 张牌的编号");
        let number = input.number(what, 1..=count)?;
        let (word, bit) = (number / 64, 1 << (number % 64));
        if seen[word] & bit != 0 {
            return Err(input.refuse(text!(
                "expected each number from 1 to {count} once, found `{number}` a second time",
                "编号 1～{count} 应各出现一次，却再次读到了“{number}”",
            )));
        }
        seen[word] |= bit;
        Ok(number as u32)
    })
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.numbers.len(), self.last_base)?;
        writeln!(f, "{}", spaced(&self.numbers))
    }
}
