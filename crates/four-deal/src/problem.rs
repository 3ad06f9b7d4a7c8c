//! The input: the size of the kitty, and the pack.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, spaced, text};

use crate::card::{PackCard, WITH_JOKERS, WITHOUT_JOKERS, sorted_pack};

/// With this many cards in a line, a pack of either size takes four lines.
const CARDS_IN_A_LINE: usize = 14;

/// A pack of 52 or 54 cards, which may have repeats, and a kitty size that leaves four equal hands.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) kitty_size: usize,
    /// The cards from the top of the pack. Only a pack of 54 has jokers.
    pub(crate) cards: Vec<PackCard>,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The pack's size n (52 or 54), the kitty's size k, then n cards from the top.",
        "依次输入总张数 n（52 或 54）、底牌张数 k，以及自上而下的 n 张牌。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of missing cards", "缺牌的张数"),
        range: 0..=WITH_JOKERS - 1,
        default: 0,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let pack_size = read_one_of(
            input,
            Text::new("the pack's size", "总张数"),
            &[WITHOUT_JOKERS, WITH_JOKERS],
            Text::new("52, or 54 with jokers", "52，含大小王则为 54"),
        )?;
        let (sizes, form) = kitty_sizes(pack_size);
        let what = Text::new("the kitty's size", "底牌张数");
        let kitty_size = read_one_of(input, what, &sizes, form)?;
        let cards = input.list(pack_size, |input, n| read_card(input, n, pack_size))?;
        Ok(Problem { kitty_size, cards })
    }

    fn sample(random: &mut Random, missing: usize) -> Problem {
        // At least one card must remain, because the missing cards are replaced by copies of it.
        let pack_size = match missing {
            ..WITHOUT_JOKERS => random.pick(&[WITHOUT_JOKERS, WITH_JOKERS]),
            _ => WITH_JOKERS,
        };
        let mut cards = sorted_pack(pack_size);
        random.shuffle(&mut cards);
        let (lost, kept) = cards.split_at_mut(missing);
        lost.fill_with(|| random.pick(kept));
        random.shuffle(&mut cards);

        let (sizes, _) = kitty_sizes(pack_size);
        let kitty_size = random.pick(&sizes);
        Problem { kitty_size, cards }
    }
}

/// Returns the kitty sizes up to 10 that leave four equal hands, as numbers and as text.
fn kitty_sizes(pack_size: usize) -> ([usize; 3], Text) {
    if pack_size == WITH_JOKERS {
        let form = Text::new("2, 6 or 10 for 54 cards", "54 张牌时为 2、6 或 10");
        ([2, 6, 10], form)
    } else {
        let form = Text::new("0, 4 or 8 for 52 cards", "52 张牌时为 0、4 或 8");
        ([0, 4, 8], form)
    }
}

fn read_one_of(
    input: &mut Reader<'_>,
    Text { en, zh }: Text,
    allowed: &[usize],
    form: Text,
) -> Result<usize, InputError> {
    input.parsed(text!("{en}", "{zh}"), form, |digits| {
        digits.parse().ok().filter(|size| allowed.contains(size))
    })
}

fn read_card(input: &mut Reader<'_>, n: usize, pack_size: usize) -> Result<PackCard, InputError> {
    let has_jokers = pack_size == WITH_JOKERS;
    let form = if has_jokers {
        Text::new(
            "a suit S H D C and a rank 2-9 T J Q K A, or BJ or RJ",
            "花色 S H D C 加点数 2～9 T J Q K A，或小王 BJ、大王 RJ",
        )
    } else {
        Text::new(
            "a suit S H D C and a rank 2-9 T J Q K A; a pack of 52 has no joker",
            "花色 S H D C 加点数 2～9 T J Q K A；52 张牌中没有大小王",
        )
    };
    input.parsed(text!("card {n}", "第 {n} 张牌"), form, |word| {
        PackCard::parse(word).filter(|card| has_jokers || !card.is_joker())
    })
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.cards.len(), self.kitty_size)?;
        for line in self.cards.chunks(CARDS_IN_A_LINE) {
            writeln!(f, "{}", spaced(line))?;
        }
        Ok(())
    }
}
