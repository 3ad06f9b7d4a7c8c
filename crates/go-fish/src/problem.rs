//! The input: the deck and the hand size.

use std::fmt::{self, Display, Formatter};

use lab_cards::{Card, Random, Rank};
use lab_kit::{Input, InputError, Reader, SampleSize, Text, UniqueCards, spaced, text};

use crate::game::BOOK;

const MAX_DECK: usize = 52;
const WHOLE_RANKS: Text = Text::new(
    "the deck must hold all four suits of each rank that appears",
    "牌堆中出现的每个点数都必须四种花色齐全",
);

/// A deck, listed from the top, with all four cards of each of its ranks and enough cards for two
/// hands.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) deck: Vec<Card>,
    pub(crate) hand_size: usize,
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The deck's size n, the hand size h, then the n cards from the top:\n\
         all different, with all four suits of each rank that appears.",
        "依次输入牌堆的张数 n、手牌张数 h 和自顶向下的 n 张牌；\n\
         牌不得重复，出现的每个点数都须四种花色齐全。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of ranks in the deck", "牌堆中点数的种数"),
        range: 1..=Rank::ALL.len(),
        default: 3,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let size = input.number(text!("the deck's size", "牌堆的张数"), BOOK..=MAX_DECK)?;
        if !size.is_multiple_of(BOOK) {
            let why = text!(
                "expected the deck's size to be a multiple of 4, found `{size}`",
                "牌堆的张数应为 4 的倍数，却读到了“{size}”",
            );
            return Err(input.refuse(why).with_help(WHOLE_RANKS));
        }
        let hand_size = input.number(text!("the hand size", "手牌张数"), 1..=size / 2)?;
        let deck = read_deck(input, size)?;
        Ok(Problem { deck, hand_size })
    }

    fn sample(random: &mut Random, rank_count: usize) -> Problem {
        let mut ranks = Rank::ALL;
        random.shuffle(&mut ranks);
        let mut deck = random.shuffled_deck();
        deck.retain(|card| ranks[..rank_count].contains(&card.rank));
        let hand_size = random.number(1..=deck.len() / 2);
        Problem { deck, hand_size }
    }
}

/// If `size` different cards have at most `size / 4` ranks, then every rank is complete.
fn read_deck(input: &mut Reader<'_>, size: usize) -> Result<Vec<Card>, InputError> {
    let mut unique = UniqueCards::new();
    let mut ranks = Vec::new();
    input.list(size, |input, n| {
        let card = unique.read(input, text!("card {n}", "第 {n} 张牌"))?;
        if !ranks.contains(&card.rank) {
            if ranks.len() == size / BOOK {
                let known = spaced(&ranks);
                let why = text!(
                    "{size} cards have room for only the ranks so far ({known}), found `{card}`",
                    "{size} 张牌只容得下已出现的这些点数（{known}），却读到了“{card}”",
                );
                return Err(input.refuse(why).with_help(WHOLE_RANKS));
            }
            ranks.push(card.rank);
        }
        Ok(card)
    })
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.deck.len(), self.hand_size)?;
        writeln!(f, "{}", spaced(&self.deck))
    }
}
