//! The costs that the report measures.

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::{Plan, Rules, Table};

pub(super) const STUDY: Study = Study {
    size: Text::new("rounds", "局数"),
    operations: Text::new("cards drawn", "发牌张数"),
    series: &[Series {
        label: Text::new("0 to 3 hits a round", "每局要 0～3 张牌"),
        claim: Growth::Linear,
        count: cards_drawn,
    }],
};

fn cards_drawn(rounds: usize, random: &mut Random) -> u64 {
    // Enough money to lose every round.
    let mut table = Table::new(Rules::TEN, rounds as u64, random.shuffled_deck());
    let plan = |_| Plan {
        bet: 1,
        hits: random.number(0..=3),
        raise: 0,
    };
    let played = (0..rounds)
        .map(plan)
        .map_while(|plan| table.play_round(plan));
    let cards = played.map(|round| round.player.cards().len() + round.dealer.cards().len());
    cards.sum::<usize>() as u64
}
