//! The games whose odds can be calculated: the assignment's three rule sets, and a casino's.

use std::fmt::{self, Display, Formatter};

use lab_cards::Rank;

use crate::{Points, Rules};

/// The extra value of an ace that counts 11 instead of 1, in half points.
const SOFT_BONUS: u32 = 2 * 10;
const SEVENTEEN: Points = Points::from_halves(2 * 17);

/// The rules of a table, and the size of its shoe.
#[derive(Debug, Clone, Copy)]
pub(crate) struct House {
    /// In a casino, only the card values and the limit of these rules apply.
    rules: Rules,
    pub(crate) casino: Option<Casino>,
    pub(crate) decks: usize,
}

/// The rules that differ from one casino to another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Casino {
    pub(crate) hits_soft_17: bool,
    pub(crate) doubles_after_split: bool,
}

/// Everything that the rules need to know about a hand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Score {
    pub(crate) total: Points,
    /// Whether an ace counts 11 at present, and can drop to 1 to avoid a bust.
    pub(crate) is_soft: bool,
    pub(crate) cards: u8,
}

impl Score {
    pub(crate) const EMPTY: Score = Score {
        total: Points::from_halves(0),
        is_soft: false,
        cards: 0,
    };
}

impl House {
    pub(crate) const MOST_DECKS: usize = 1_000_000;

    pub(crate) const CASINO: House = House {
        rules: Rules::TEN,
        casino: Some(Casino {
            hits_soft_17: false,
            doubles_after_split: true,
        }),
        decks: 6,
    };

    /// The assignment's game, with one deck and no raises.
    pub(crate) const fn classic(rules: Rules) -> House {
        House {
            rules,
            casino: None,
            decks: 1,
        }
    }

    /// Returns the points of a card of this rank. An ace counts 1 here.
    pub(crate) fn points(&self, rank: Rank) -> Points {
        self.rules.points(rank)
    }

    pub(crate) fn score(&self, ranks: impl IntoIterator<Item = Rank>) -> Score {
        let add = |score, rank| self.score_with(score, rank);
        ranks.into_iter().fold(Score::EMPTY, add)
    }

    /// Returns the score after one more card.
    pub(crate) fn score_with(&self, score: Score, rank: Rank) -> Score {
        let bonus = |is_soft| if is_soft { SOFT_BONUS } else { 0 };
        let hard = score.total.halves() - bonus(score.is_soft) + self.points(rank).halves();
        let has_soft_ace = score.is_soft || (self.casino.is_some() && rank == Rank::Ace);
        let is_soft = has_soft_ace && hard + SOFT_BONUS <= self.rules.limit.halves();
        Score {
            total: Points::from_halves(hard + bonus(is_soft)),
            is_soft,
            cards: score.cards + 1,
        }
    }

    pub(crate) fn is_bust(&self, score: Score) -> bool {
        score.total > self.rules.limit
    }

    /// Whether this is a natural: 21 in two cards. It does not count after a split, or outside a
    /// casino.
    pub(crate) fn is_natural(&self, score: Score) -> bool {
        self.casino.is_some() && score.cards == 2 && score.total == self.rules.limit
    }

    pub(crate) fn player_may_hit(&self, score: Score) -> bool {
        match self.casino {
            Some(_) => score.total < self.rules.limit,
            None => !self.is_bust(score) && self.has_room(score),
        }
    }

    pub(crate) fn dealer_draws(&self, score: Score) -> bool {
        match self.casino {
            Some(casino) if score.total == SEVENTEEN => casino.hits_soft_17 && score.is_soft,
            Some(_) => score.total < SEVENTEEN,
            None => score.total < self.rules.dealer_stands && self.has_room(score),
        }
    }

    pub(crate) fn doubles_after_split(&self) -> bool {
        self.casino.is_some_and(|casino| casino.doubles_after_split)
    }

    fn has_room(&self, score: Score) -> bool {
        usize::from(score.cards) < self.rules.most_cards
    }
}

/// Writes the name by which `--rules` chooses this game.
impl Display for House {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.casino {
            Some(_) => f.write_str("casino"),
            None => self.rules.fmt(f),
        }
    }
}
