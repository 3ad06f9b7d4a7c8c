//! Lays out arrays of lists: adjacency lists, hash tables and the buckets of a radix sort.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use lab_course::Structure;
use lab_kit::view_model::{Row, Shape};

use super::lists::take_chain;
use super::{MORE, Painter, remark, row};
use crate::structure::debug_info::TypeId;
use crate::structure::snapshot::{Entry, Target};
use crate::structure::values::UNSET;

/// If there are more buckets than this, the empty ones are left out.
const MOST_BUCKETS: usize = 24;

/// The entries of one array, each with where it points.
type Table<'a> = Vec<(&'a Entry, &'a Target)>;

impl Painter<'_> {
    /// Draws each array whose entries start separate lists of this type.
    pub(super) fn add_buckets(&mut self, type_id: TypeId, next: usize) {
        let mut tables: BTreeMap<(&str, &str), Table> = BTreeMap::new();
        for pointer in &self.snapshot.pointers {
            if let Some(entry) = &pointer.entry {
                let table = tables.entry((&entry.array, &entry.field)).or_default();
                table.push((entry, &pointer.target));
            }
        }
        // Of the arrays `front` and `rear`, it is `front` that leads to more nodes.
        let size = |table: &Table| {
            self.chains(table, type_id, next)
                .map(|it| it.concat().len())
        };
        for table in tables
            .into_values()
            .sorted_by_cached_key(|it| Reverse(size(it)))
        {
            if let Some(chains) = self.chains(&table, type_id, next) {
                self.add_table(&table, &chains, next);
            }
        }
    }

    /// The list of each entry. `None` if all are empty, or if an entry points into another's list.
    fn chains(&self, table: &Table, type_id: TypeId, next: usize) -> Option<Vec<Vec<usize>>> {
        let mut is_taken = self.is_drawn.clone();
        let mut chains = Vec::new();
        for (_, target) in table {
            chains.push(match **target {
                Target::Node(start) if self.snapshot.nodes[start].type_id == type_id => {
                    Some(take_chain(self.snapshot, start, next, &mut is_taken))
                        .filter(|chain| !chain.is_empty())?
                }
                _ => Vec::new(),
            });
        }
        let starts = chains.iter().flat_map(|chain| chain.first()).collect_vec();
        let runs_into_another = |chain: &Vec<usize>| {
            let after = chain
                .last()
                .and_then(|&it| self.snapshot.nodes[it].linked(next));
            after.is_some_and(|after| after != chain[0] && starts.contains(&&after))
        };
        (!starts.is_empty() && !chains.iter().any(runs_into_another)).then_some(chains)
    }

    fn add_table(&mut self, table: &Table, chains: &[Vec<usize>], next: usize) {
        let mut buckets: Vec<(String, Row)> = Vec::new();
        // Many programs number their vertices from 1.
        let mut next_index = 1;
        for (&(entry, target), chain) in table.iter().zip(chains) {
            let row = match target {
                Target::Unset => continue,
                Target::Freed(text) => row(vec![remark(&self.freed(text))]),
                _ => self.bucket(chain, next),
            };
            // The walk skips elements that are all zeros, which are empty buckets.
            if let Some(index) = entry.index {
                let skipped = (next_index..index).take(MOST_BUCKETS);
                buckets.extend(skipped.map(|index| (index.to_string(), Row::default())));
                next_index = index + 1;
            }
            let index = entry.index.iter().map(u64::to_string);
            let text = Some(entry.text.clone()).filter(|it| !it.is_empty() && it != UNSET);
            buckets.push((index.chain(text).join(": "), row));
        }
        if buckets.len() > MOST_BUCKETS {
            buckets.retain(|(_, row)| !row.items.is_empty());
        }
        if buckets.len() > MOST_BUCKETS {
            buckets.truncate(MOST_BUCKETS);
            buckets.push((MORE.to_owned(), Row::default()));
        }
        if chains.iter().filter(|chain| !chain.is_empty()).count() > 1 {
            self.layout.structures.insert(Structure::ArrayOfLists);
        }
        let Entry {
            array,
            field,
            index,
            ..
        } = table[0].0;
        let title = format!("{array}{}", if index.is_some() { "" } else { field });
        self.add_view(&chains.concat(), Shape::Buckets(buckets))
            .title = title;
    }

    fn bucket(&mut self, chain: &[usize], next: usize) -> Row {
        let mut items = chain
            .iter()
            .map(|&node| self.node(node, false))
            .collect_vec();
        for &node in chain {
            self.is_drawn[node] = true;
        }
        if let Some(&last) = chain.last()
            && self.snapshot.nodes[last].links[next] != Target::Null
        {
            // A link back to the first node makes a circular list, which may be meant.
            let after = self.snapshot.nodes[last].linked(next);
            let is_cycle = after.is_some_and(|after| chain[1..].contains(&after));
            items.push(self.link_end(last, next, is_cycle));
        }
        let mut items = self.shortened(items);
        // There is no room under a bucket's nodes.
        for item in items.iter_mut().filter(|it| !it.pointers.is_empty()) {
            item.text = format!("{} ^{}", item.text, item.pointers.drain(..).join(","));
        }
        row(items)
    }
}
