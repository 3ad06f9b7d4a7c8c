//! Lays out arrays of lists: adjacency lists, hash tables and the buckets of a radix sort.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use lab_course::Structure;
use lab_kit::view_model::{Row, Shape, ViewData};

use super::lists::take_chain;
use super::{MORE, Painter, remark, row};
use crate::structure::debug_info::TypeId;
use crate::structure::snapshot::{Entry, Snapshot, Target};
use crate::structure::values::UNSET;

/// If there are more buckets than this, the empty ones are left out.
const MOST_BUCKETS: usize = 24;
const MOST_EMPTY_AT_END: usize = 5;

/// The entries of one array, each with where it points.
type Table<'a> = Vec<(&'a Entry, &'a Target)>;

/// The entries of each array, with the innermost call's arrays first.
fn tables(snapshot: &Snapshot) -> Vec<Table<'_>> {
    let mut tables: Vec<Table> = Vec::new();
    let mut index_of = HashMap::new();
    for pointer in &snapshot.pointers {
        if let Some(entry) = &pointer.entry {
            let key = (entry.start, entry.type_id, &entry.field);
            let index = *index_of.entry(key).or_insert(tables.len());
            tables.resize_with(tables.len().max(index + 1), Vec::new);
            tables[index].push((entry, &pointer.target));
        }
    }
    tables
}

impl Painter<'_> {
    /// Draws each array whose entries start separate lists of this type.
    pub(super) fn add_buckets(&mut self, type_id: TypeId, next: usize) {
        // Of the arrays `front` and `rear`, it is `front` that leads to more nodes.
        let mut tables = tables(self.snapshot);
        tables.sort_by_cached_key(|table| Reverse(self.reach(table, type_id, next)));
        for table in tables {
            if let Some(chains) = self.chains(&table, type_id, next) {
                self.add_table(&table, &chains, next);
            }
        }
    }

    /// Draws an orthogonal list, in which every node is in one list of each of two arrays. Returns
    /// false if the nodes are not linked like that.
    pub(super) fn add_crossed_lists(&mut self, type_id: TypeId, links: &[usize]) -> bool {
        let count = self.snapshot.nodes_of(type_id).len();
        let (mut unused_links, mut found) = (links.to_vec(), Vec::new());
        for table in tables(self.snapshot) {
            let reach = |link: usize| self.reach(&table, type_id, link);
            // One node may be on its way in.
            if let Some(at) = unused_links.iter().position_max_by_key(|&link| reach(link))
                && reach(unused_links[at]) >= count.saturating_sub(1).max(1)
            {
                let link = unused_links.remove(at);
                found.extend(
                    self.chains(&table, type_id, link)
                        .map(|it| (table, it, link)),
                );
            }
        }
        for (table, chains, link) in &found {
            let Entry { array, field, .. } = table[0].0;
            self.add_table(table, chains, *link).title = format!("{array}[]{field}");
        }
        !found.is_empty()
    }

    /// How many nodes the lists of a table have.
    fn reach(&self, table: &Table, type_id: TypeId, next: usize) -> usize {
        let chains = self.chains(table, type_id, next);
        chains.iter().flatten().map(Vec::len).sum()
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

    fn add_table(
        &mut self,
        table: &Table,
        chains: &[Vec<usize>],
        next: usize,
    ) -> &mut ViewData<String> {
        let mut buckets: Vec<(String, Row)> = Vec::new();
        // Many programs number their vertices from 1.
        let mut next_index = u64::from(table[0].0.index == Some(1));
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
        // An array usually has room for many more vertices than there are.
        let empty = buckets.iter().rev().take_while(|it| it.1.items.is_empty());
        let unused = empty.count();
        if unused > MOST_EMPTY_AT_END {
            buckets.truncate(buckets.len() - unused);
            buckets.push((MORE.to_owned(), Row::default()));
        }
        if buckets.len() > MOST_BUCKETS {
            buckets.retain(|(_, row)| !row.items.is_empty());
        }
        if buckets.len() > MOST_BUCKETS {
            buckets.truncate(MOST_BUCKETS);
            buckets.push((MORE.to_owned(), Row::default()));
        }
        if chains.concat().len() > 1 {
            self.layout.structures.insert(Structure::ArrayOfLists);
        }
        let Entry {
            array,
            field,
            index,
            ..
        } = table[0].0;
        let title = format!("{array}{}", if index.is_some() { "" } else { field });
        let view = self.add_view(&chains.concat(), Shape::Buckets(buckets));
        view.title = title;
        view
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
