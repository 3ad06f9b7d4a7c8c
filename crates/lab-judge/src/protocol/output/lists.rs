//! Finds the lists in an output that might be an answer which we do not know.

use itertools::Itertools;

use super::answer::{Item, Vocabulary};
use super::clauses::Datum;
use super::reading::value;

impl Vocabulary {
    /// The lists of data in `output`, the most likely first, with the labels of `model`.
    pub(crate) fn lists(&self, output: &str, model: &[Item], is_from_zero: bool) -> Vec<Vec<Item>> {
        let clauses = self.notation.clauses(output);
        let all = clauses.iter().flat_map(|it| &it.data).collect_vec();
        let mut lists = vec![all[all.len().saturating_sub(model.len())..].to_vec()];
        for clause in clauses.iter().rev().unique_by(|it| &it.words) {
            // Each item may have a sentence of its own, and the last item a different one.
            let alike = clauses.iter().filter(|it| it.words == clause.words);
            let data = alike.flat_map(|it| &it.data).collect_vec();
            let Some(last) = data.last() else { continue };
            let next = all.iter().copied().find(|it| it.offset > last.offset);
            if data.len() + 1 == model.len() {
                lists.push(data.iter().copied().chain(next).collect());
            }
            lists.extend([clause.data.iter().collect(), data]);
        }

        let item = |(at, datum): (usize, &Datum)| {
            Some(Item {
                label: model.get(at).or(model.last())?.label.clone(),
                value: value(datum, is_from_zero),
                place: datum.place(),
            })
        };
        let places = |list: &Vec<&Datum>| list.iter().map(|it| it.offset).collect_vec();
        let lists = lists.into_iter().unique_by(places);
        lists
            .filter_map(|list| list.into_iter().enumerate().map(item).collect())
            .collect()
    }
}
