//! The input: the rules, the money, the shoe and a plan for each round.

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Random};
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

use crate::{Plan, Rules};

const MAX_ROUNDS: usize = 1_000_000;
const MAX_SHOE: usize = 1_000_000;
const MAX_MONEY: u64 = 1_000_000_000;
const MAX_HITS: usize = 3;

/// A whole game, with every move decided in advance.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) rules: Rules,
    pub(crate) money: u64,
    pub(crate) shoe: Vec<Card>,
    pub(crate) plans: Vec<Plan>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The rules (ten, face or half), the money, the shoe's length n and the rounds r;\n\
         then n cards; then the bet, the hits and the raise of each round.",
        "依次输入规则名（ten、face 或 half）、筹码、牌靴的张数 n 和局数 r；\n\
         再输入 n 张牌；最后输入每局的下注额、要牌次数和加注额。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of rounds", "局数"),
        range: 1..=MAX_ROUNDS,
        default: 3,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let rules = input.choice(text!("the rules", "规则名"), &Rules::ALL)?;
        let money = input.number(text!("the player's money", "玩家的筹码"), 1..=MAX_MONEY)?;
        let cards = input.number(text!("the shoe's length", "牌靴的张数"), 1..=MAX_SHOE)?;
        let rounds = input.number(text!("the number of rounds", "局数"), 1..=MAX_ROUNDS)?;
        let shoe = input.list(cards, |input, n| {
            input.card(text!("card {n} of the shoe", "牌靴中的第 {n} 张牌"))
        })?;
        let plans = input.list(rounds, read_plan)?;
        Ok(Problem {
            rules,
            money,
            shoe,
            plans,
        })
    }

    fn sample(random: &mut Random, rounds: usize) -> Problem {
        let plan = |random: &mut Random| Plan {
            bet: random.pick(&[5, 10, 20, 50]),
            hits: random.pick(&[0, 0, 1, 1, 2, MAX_HITS]),
            raise: random.pick(&[0, 0, 5, 10]),
        };
        Problem {
            rules: random.pick(&Rules::ALL),
            // With this much money, most games last until their final round.
            money: 20 * rounds.max(5) as u64,
            shoe: random.cards((5 * rounds).min(MAX_SHOE)),
            plans: (0..rounds).map(|_| plan(random)).collect(),
        }
    }
}

fn read_plan(input: &mut Reader<'_>, n: usize) -> Result<Plan, InputError> {
    let bet = text!("the bet of round {n}", "第 {n} 局的下注额");
    let hits = text!("the hits of round {n}", "第 {n} 局的要牌次数");
    let raise = text!("the raise of round {n}", "第 {n} 局的加注额");
    Ok(Plan {
        bet: input.number(bet, 1..=MAX_MONEY)?,
        hits: input.number(hits, 0..=MAX_HITS)?,
        raise: input.number(raise, 0..=MAX_MONEY)?,
    })
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cards, rounds) = (self.shoe.len(), self.plans.len());
        writeln!(f, "{} {} {cards} {rounds}", self.rules, self.money)?;
        writeln!(f, "{}", spaced(&self.shoe))?;
        for Plan { bet, hits, raise } in &self.plans {
            writeln!(f, "{bet} {hits} {raise}")?;
        }
        Ok(())
    }
}
