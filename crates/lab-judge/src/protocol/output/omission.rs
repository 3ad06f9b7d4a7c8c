//! Decides whether a program that never prints some line of the answer has still answered.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::answer::Item;
use super::pieces::Key;
use super::reading::{Reading, Role};
use crate::protocol::exchange::Exchange;

/// One line is a small part only of an answer that has this many.
const FEWEST_LINES: usize = 4;

impl Reading {
    /// Whether all that the program leaves out is one number, such as a count of the moves, from
    /// an answer of several lines. The other lines then show that it has done the task.
    pub(in crate::protocol) fn lacks_only_a_number(&self, exchanges: &[Exchange]) -> bool {
        let [missing] = &self.missing[..] else {
            return false;
        };
        let is_a_number = |exchange: &Exchange| {
            let items = self.vocabulary.items(&exchange.probe.answers[0]);
            let own = items.iter().filter(|item| item.label == *missing);
            let is_number = |item: &Item| !self.vocabulary.is_choice(item);
            own.at_most_one().is_ok_and(|it| it.is_none_or(is_number))
        };
        self.vocabulary.labels().count() >= FEWEST_LINES
            && exchanges.iter().all(is_a_number)
            && !self.passes_over_a_result(exchanges)
    }

    /// Whether some number is printed once in an output, changes with the input and is no echo of
    /// it. That may be the missing number, with a wrong value.
    fn passes_over_a_result(&self, exchanges: &[Exchange]) -> bool {
        let mut seen: BTreeMap<(Key, usize), Vec<(String, bool)>> = BTreeMap::new();
        for Exchange { typed, output, .. } in exchanges {
            let clauses = self.vocabulary.notation.clauses(output);
            let pieces = self.cut.pieces(&clauses);
            for piece in &pieces {
                let is_noise = self
                    .roles
                    .get(&piece.key)
                    .is_none_or(|it| *it == Role::Noise);
                if !is_noise || pieces.iter().filter(|it| it.key == piece.key).count() > 1 {
                    continue;
                }
                for (at, datum) in piece.data.iter().enumerate() {
                    let is_echo = typed.split([' ', ',', '\n']).contains(&datum.text);
                    let values = seen.entry((piece.key.clone(), at)).or_default();
                    values.push((datum.text.to_owned(), is_echo));
                }
            }
        }
        seen.values().any(|values| {
            !values.iter().map(|(value, _)| value).all_equal()
                && values.iter().any(|(_, is_echo)| !is_echo)
        })
    }
}
