//! The best strategy as players learn it: a row for each total, and a column for each up-card.
//!
//! The best move depends on the exact cards, so a chart is only a summary. A row shows the move
//! that is best on average for the hands that reach its total with the fewest cards.

use itertools::Itertools;

use super::Odds;
use super::hands::HandId;
use super::kinds::Kind;
use super::worth::{Move, Worths};

#[derive(Debug)]
pub(crate) struct Chart {
    pub(crate) up_cards: Vec<String>,
    /// The totals in which no ace counts 11. Outside a casino there are no other rows.
    pub(crate) hard: Vec<Row>,
    pub(crate) soft: Vec<Row>,
    pub(crate) pairs: Vec<Row>,
    /// The two-card hands whose best move differs from the move in their row.
    pub(crate) exceptions: Vec<Exception>,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// For example `12`, `13-16` or `8,8`.
    pub(crate) hand: String,
    pub(crate) moves: Vec<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Exception {
    pub(crate) hand: String,
    pub(crate) up_card: String,
    pub(crate) best: &'static str,
}

impl Odds {
    pub(crate) fn chart(&self) -> Chart {
        let pair_row = |kind| Row {
            hand: self.name_of(self.hands.of([kind, kind])),
            moves: self.moves_for(&[self.hands.of([kind, kind])]),
        };
        let pairs = self.kinds.all().filter(|_| self.house.casino.is_some());
        let (hard, soft) = (self.hands_by_total(false), self.hands_by_total(true));
        Chart {
            up_cards: self.kinds.all().map(|up| self.kind_name(up)).collect(),
            hard: self.rows(&hard),
            soft: self.rows(&soft),
            pairs: pairs.map(pair_row).collect(),
            exceptions: hard
                .iter()
                .chain(&soft)
                .flat_map(|ids| self.exceptions(ids))
                .collect(),
        }
    }

    /// For each total from the lowest, returns the hands that reach it with the fewest cards. Pairs
    /// that can be split have their own rows.
    fn hands_by_total(&self, is_soft: bool) -> Vec<Vec<HandId>> {
        let score = |id: HandId| self.hands[id].score;
        let belongs = |&id: &HandId| {
            score(id).cards >= 2
                && score(id).is_soft == is_soft
                && self.worths(id, 0).split.is_none()
        };
        let ids = self.hands.largest_first().filter(belongs);
        let by_total = ids
            .sorted_by_key(|&id| score(id).total)
            .chunk_by(|&id| score(id).total);
        let fewest = by_total
            .into_iter()
            .map(|(_, ids)| ids.min_set_by_key(|&id| score(id).cards));
        fewest.collect()
    }

    /// Consecutive totals with the same moves share a row.
    fn rows(&self, by_total: &[Vec<HandId>]) -> Vec<Row> {
        let runs = by_total.iter().chunk_by(|ids| self.moves_for(ids));
        let mut rows = Vec::new();
        for (moves, run) in &runs {
            let totals = run.map(|ids| self.hands[ids[0]].score.total).collect_vec();
            let hand = [totals[0], totals[totals.len() - 1]]
                .iter()
                .dedup()
                .join("-");
            rows.push(Row { hand, moves });
        }
        rows
    }

    fn exceptions(&self, row: &[HandId]) -> Vec<Exception> {
        let usual = self.moves_for(row);
        let mut exceptions = Vec::new();
        for &id in row
            .iter()
            .rev()
            .filter(|&&id| self.hands[id].score.cards == 2)
        {
            for (up, best) in self.moves_for(&[id]).into_iter().enumerate() {
                // Compare only the first choice. The fallback when doubling is not allowed is too
                // small a detail to list.
                if best[..1] != usual[up][..1] {
                    let (hand, up_card) = (self.name_of(id), self.kind_name(up));
                    exceptions.push(Exception {
                        hand,
                        up_card,
                        best,
                    });
                }
            }
        }
        exceptions
    }

    /// Returns the letters of the best move against each up-card. The hands must all allow the same
    /// moves.
    fn moves_for(&self, ids: &[HandId]) -> Vec<&'static str> {
        let letters = |worths: Worths| match (worths.best().0, worths.restricted(false).best().0) {
            (Move::Stand, _) => "S",
            (Move::Hit, _) => "H",
            (Move::Double, Move::Hit) => "Dh",
            (Move::Double, _) => "Ds",
            (Move::Split, _) => "P",
        };
        self.kinds
            .all()
            .map(|up| letters(self.summed_worths(ids, up)))
            .collect()
    }

    /// Adds up the worths of several hands, each weighted by how often it is dealt.
    fn summed_worths(&self, ids: &[HandId], up: Kind) -> Worths {
        let weights = ids
            .iter()
            .map(|&id| self.chance_of_holding(id, up))
            .collect_vec();
        let sum = |worth: fn(&Worths) -> Option<f64>| -> Option<f64> {
            let terms = ids.iter().zip(&weights);
            terms
                .map(|(&id, weight)| Some(weight * worth(self.worths(id, up))?))
                .sum()
        };
        Worths {
            stand: sum(|worths| Some(worths.stand)).unwrap_or_default(),
            hit: sum(|worths| worths.hit),
            double: sum(|worths| worths.double),
            split: sum(|worths| worths.split),
        }
    }

    fn chance_of_holding(&self, id: HandId, up: Kind) -> f64 {
        let mut cards = self.cards_of(id);
        let orders = cards.iter().permutations(cards.len()).unique().count();
        cards.push(up);
        orders as f64 * self.kinds.chance_of_dealing(&cards)
    }

    /// Returns the cards of the hand, from the highest kind to the lowest.
    fn cards_of(&self, id: HandId) -> Vec<Kind> {
        let copies = |kind| vec![kind; usize::from(self.hands[id].counts[kind])];
        self.kinds.all().rev().flat_map(copies).collect()
    }

    fn name_of(&self, id: HandId) -> String {
        self.cards_of(id)
            .into_iter()
            .map(|kind| self.kind_name(kind))
            .join(",")
    }

    fn kind_name(&self, kind: Kind) -> String {
        self.kinds.names(kind).concat()
    }
}
