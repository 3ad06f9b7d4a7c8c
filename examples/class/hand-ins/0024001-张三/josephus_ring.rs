//! The ring as an array of links: `next[i]` is the person after person `i`.

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input.split_whitespace().map(str::parse);
    let numbers: Vec<usize> = numbers.collect::<Result<_, _>>()?;
    let (people, mut count, passwords) = (numbers[0], numbers[1], &numbers[2..]);

    let mut next: Vec<usize> = (1..people).chain([0]).collect();
    let mut before = people - 1;
    let mut order = Vec::new();
    for size in (1..=people).rev() {
        for _ in 0..(count - 1) % size {
            before = next[before];
        }
        let leaving = next[before];
        next[before] = next[leaving];
        count = passwords[leaving];
        order.push((leaving + 1).to_string());
    }
    Ok(writeln!(io::stdout(), "{}", order.join(" "))?)
}
