//! The snapshots of a whole run, and what only the whole run can show.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::debug_info::TypeId;
use super::snapshot::Snapshot;
use crate::findings::Place;

/// A picture has no room for more lost nodes than this.
const MOST_LOST: usize = 40;

#[derive(Debug, Default)]
pub(super) struct History {
    pub(super) moments: Vec<Moment>,
    /// Whether some steps were not looked at, because the run was long.
    pub(super) has_gaps: bool,
    /// Whether the last moment is the end of the run, or its fault.
    pub(super) is_complete: bool,
    /// The length of the whole output, in the bytes that the program wrote.
    pub(super) printed: u64,
    outputs: Vec<Output>,
}

#[derive(Debug)]
pub(super) struct Moment {
    pub(super) snapshot: Snapshot,
    /// The line that has just run.
    pub(super) place: Option<Place>,
    /// Whether that line has changed a node or a pointer, freed a block or lost a node.
    pub(super) is_change: bool,
    pub(super) is_after_gap: bool,
    /// The text of each node that has been lost so far.
    pub(super) lost: Vec<String>,
}

/// A line that printed something.
#[derive(Debug)]
struct Output {
    /// The length of the output after it.
    printed: u64,
    place: Option<Place>,
    /// How many moments came before it.
    moments: usize,
}

impl History {
    pub(super) fn note_output(&mut self, printed: u64, place: Option<Place>) {
        if printed > self.outputs.last().map_or(0, |last| last.printed) {
            self.outputs.push(Output {
                printed,
                place,
                moments: self.moments.len(),
            });
        }
    }

    /// The moment at which the byte at `offset` was printed, and the line that printed it.
    pub(super) fn printing(&self, offset: u64) -> Option<(&Moment, Option<Place>)> {
        let output = self.outputs.iter().find(|it| it.printed > offset)?;
        Some((&self.moments[output.moments.checked_sub(1)?], output.place))
    }

    /// A moment at which the nodes of this type, or of any type, have the most links. The first and
    /// the last such moments may be in the middle of an operation, so it is the one halfway between.
    pub(super) fn fullest(&self, type_id: Option<TypeId>) -> Option<&Moment> {
        let size = |moment: &&Moment| {
            let nodes = moment.snapshot.nodes.iter();
            let nodes = nodes.filter(|node| type_id.is_none_or(|id| id == node.type_id));
            let links = nodes.clone().flat_map(|node| &node.links);
            (links.filter(|it| it.is_node()).count(), nodes.count())
        };
        let all = self.moments.iter().max_set_by_key(size);
        let fullest = *all.get(all.len() / 2)?;
        (size(&fullest).1 > 0).then_some(fullest)
    }

    /// A node is lost from the moment after it was last seen, unless it is freed later. Looking
    /// ahead like this is what tells it from a node whose address is only in a register.
    pub(super) fn find_lost_nodes(&mut self, is_freed: impl Fn(u64) -> bool) {
        if self.moments.iter().any(|moment| moment.snapshot.is_cut) {
            return;
        }
        let mut last_seen = BTreeMap::new();
        for (index, moment) in self.moments.iter().enumerate() {
            for node in moment.snapshot.nodes.iter().filter(|node| node.is_on_heap) {
                last_seen.insert(node.address, (index, &node.text));
            }
        }
        let last_place = self.moments.last().and_then(|last| last.place);
        let mut lost = Vec::new();
        for (address, (seen, text)) in last_seen {
            // If the run stops in the line that a node was returned to, it may not be stored yet.
            let is_gone = |later: &Moment| later.is_change || later.place != last_place;
            if self.moments[seen + 1..].iter().any(is_gone) && !is_freed(address) {
                lost.push((seen + 1, text.clone()));
            }
        }
        lost.sort_by_key(|&(since, _)| since);
        for (since, text) in lost.into_iter().take(MOST_LOST) {
            self.moments[since].is_change = true;
            for moment in &mut self.moments[since..] {
                moment.lost.push(text.clone());
            }
        }
    }
}

impl Moment {
    pub(super) fn has_nodes(&self) -> bool {
        !self.snapshot.nodes.is_empty() || !self.lost.is_empty()
    }
}
