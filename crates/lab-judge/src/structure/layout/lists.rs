//! Lays out lists: singly or doubly linked, straight or circular.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use lab_course::Structure;
use lab_kit::text;
use lab_kit::view_model::{ItemData, Shape};

use super::{Flaw, Painter, remark, row};
use crate::structure::snapshot::{Snapshot, Target};

/// Of a longer list, only the ends and the nodes near a pointer or a mark are drawn.
const LONGEST_IN_FULL: usize = 30;
const NODES_AT_EACH_END: usize = 5;
const MOST_ITEMS: usize = 60;

/// A head node and a node that is being inserted or deleted may be outside a ring.
const MOST_OUTSIDE_A_RING: usize = 2;

/// Indices into the links of a type.
#[derive(Debug, Clone, Copy)]
pub(super) struct Links {
    pub(super) next: usize,
    pub(super) back: Option<usize>,
}

/// Whether `nodes` form circular lists, as opposed to straight lists that have gone wrong.
pub(in crate::structure) fn has_ring(snapshot: &Snapshot, nodes: &[usize], next: usize) -> bool {
    let in_rings = cycles(snapshot, nodes, next).concat().len();
    let outside = nodes.len() - in_rings;
    in_rings > outside || (in_rings > 1 && outside <= MOST_OUTSIDE_A_RING)
}

/// Each cycle starts at its oldest node, so that it does not turn from step to step.
fn cycles(snapshot: &Snapshot, nodes: &[usize], next: usize) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; snapshot.nodes.len()];
    let mut cycles = Vec::new();
    for &start in nodes {
        let path = take_chain(snapshot, start, next, &mut is_seen);
        let end = path.last().and_then(|&it| snapshot.nodes[it].linked(next));
        if let Some(first) = path.iter().position(|&node| Some(node) == end) {
            let mut cycle = path[first..].to_vec();
            let oldest = cycle
                .iter()
                .position_min_by_key(|&it| snapshot.nodes[it].age());
            cycle.rotate_left(oldest.unwrap_or(0));
            cycles.push(cycle);
        }
    }
    cycles
}

/// Follows `next` from `start` as far as the first node that is taken, and takes those before it.
pub(super) fn take_chain(
    snapshot: &Snapshot,
    start: usize,
    next: usize,
    is_taken: &mut [bool],
) -> Vec<usize> {
    let all = std::iter::successors(Some(start), |&node| snapshot.nodes[node].linked(next));
    all.take_while(|&node| !std::mem::replace(&mut is_taken[node], true))
        .collect()
}

impl Painter<'_> {
    /// Draws those of `nodes` that are not drawn yet.
    pub(super) fn add_lists(&mut self, nodes: &[usize], links: Links, are_rings_meant: bool) {
        let snapshot = self.snapshot;
        let next_of = |node: usize| snapshot.nodes[node].linked(links.next);
        let cycles = cycles(snapshot, nodes, links.next);
        if are_rings_meant {
            for cycle in &cycles {
                self.add_ring(cycle, links);
            }
        }
        // Where two lists join, the shared nodes go to the longer one.
        let followers: HashSet<usize> = nodes.iter().filter_map(|&node| next_of(node)).collect();
        let mut starts = nodes
            .iter()
            .filter(|node| !followers.contains(node))
            .collect_vec();
        starts.sort_by_cached_key(|&&start| {
            let chain = std::iter::successors(Some(start), |&node| next_of(node));
            Reverse(chain.take(4 * MOST_ITEMS).unique().count())
        });
        for &start in starts {
            self.add_chain(start, links);
        }
        for cycle in &cycles {
            if self.add_ring(cycle, links) {
                let [from, to] =
                    [cycle[cycle.len() - 1], cycle[0]].map(|it| self.node(it, false).text);
                self.layout.flaws.push(Flaw::Cycle { from, to });
            }
        }
    }

    fn add_chain(&mut self, start: usize, links: Links) {
        let chain = take_chain(self.snapshot, start, links.next, &mut self.is_drawn);
        let Some(&last) = chain.last() else { return };
        let after = self.snapshot.nodes[last].linked(links.next);
        let is_cycle = after.is_some_and(|after| chain.contains(&after));
        let mut items = self.items(&chain, links, false);
        for (item, &node) in items.iter_mut().zip(&chain) {
            item.is_marked |= is_cycle && Some(node) == after;
        }
        items.push(self.link_end(last, links.next, is_cycle));
        if chain.len() > 1 && (after.is_none() || is_cycle) {
            self.layout.structures.insert(match links.back {
                Some(_) => Structure::DoublyLinkedList,
                None => Structure::List,
            });
        }
        let (row, is_linked) = (row(self.shortened(items)), true);
        self.add_list_view(&chain, links, Shape::Sequence { row, is_linked });
    }

    /// Returns false if it is drawn already.
    fn add_ring(&mut self, cycle: &[usize], links: Links) -> bool {
        if take_chain(self.snapshot, cycle[0], links.next, &mut self.is_drawn).is_empty() {
            return false;
        }
        let items = self.items(cycle, links, true);
        self.layout.structures.insert(Structure::CircularList);
        (self.layout.structures).extend(links.back.map(|_| Structure::DoublyLinkedList));
        let (row, cursor) = (row(self.shortened(items)), None);
        self.add_list_view(cycle, links, Shape::Ring { row, cursor });
        true
    }

    fn add_list_view(&mut self, nodes: &[usize], links: Links, shape: Shape) {
        let mut items = shape.row().into_iter().flat_map(|row| &row.items);
        let back = links.back.filter(|_| items.any(|it| it.note.is_some()));
        let own = &self.types[self.snapshot.nodes[nodes[0]].type_id];
        self.add_view(nodes, shape).notes_title = back.map(|back| own.links[back].name.clone());
    }

    /// A back link that does not lead to the node before it gets a note of where it does lead.
    fn items(&mut self, chain: &[usize], links: Links, is_ring: bool) -> Vec<ItemData> {
        let item = |(at, &node): (usize, &usize)| self.node(node, at == 0);
        let mut items = chain.iter().enumerate().map(item).collect_vec();
        let Some(back) = links.back else { return items };
        for (at, &node) in chain.iter().enumerate() {
            let before = at.checked_sub(1).or(is_ring.then_some(chain.len() - 1));
            match (&self.snapshot.nodes[node].links[back], before) {
                (Target::Null, None) => {}
                (&Target::Node(to), Some(before)) if to == chain[before] => {
                    items[before].is_linked_back = true;
                }
                (&Target::Node(to), _) => items[at].note = Some(self.reference_to(to)),
                _ => items[at].note = Some(self.link_end(node, back, false).text),
            }
        }
        items
    }

    /// Replaces each dull stretch of a long list with the number of its nodes.
    pub(super) fn shortened(&self, items: Vec<ItemData>) -> Vec<ItemData> {
        if items.len() <= LONGEST_IN_FULL {
            return items;
        }
        let stands_out = |it: &ItemData| it.is_marked || !it.pointers.is_empty();
        let middle = NODES_AT_EACH_END..items.len() - NODES_AT_EACH_END;
        let near = middle
            .clone()
            .filter(|&at| items[at - 1..=at + 1].iter().any(stands_out));
        let near: HashSet<usize> = near.take(MOST_ITEMS / 2).collect();
        let is_kept = |at: &usize| !middle.contains(at) || near.contains(at);
        let mut shown = Vec::new();
        for (is_kept, stretch) in &(0..items.len()).chunk_by(is_kept) {
            if is_kept {
                shown.extend(stretch.map(|at| items[at].clone()));
            } else {
                let count = stretch.count();
                let words = text!("({count} more)", "(另有 {count} 个)");
                shown.push(remark(&words.render(self.lang)));
            }
        }
        shown
    }
}
