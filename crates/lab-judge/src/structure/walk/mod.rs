//! Takes a snapshot, by following typed pointers from the program's variables.
//!
//! A block has no type of its own. It gets the type of the first pointer that is found to it.

mod nodes;
mod path;

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::Range;

use super::calls::Root;
use super::debug_info::{Kind, TypeId, Types};
use super::memory::Memory;
use super::snapshot::Snapshot;
use super::values::Labels;
use path::Path;

/// The most variables, fields, elements and nodes that one snapshot looks at.
const MOST_VISITS: usize = 20_000;

/// An array as short as this is a few variables, such as the two players' hands, and not a table.
const FEW_ELEMENTS: u64 = 2;

/// The variables of one call, or the globals.
pub(super) struct Scope<'a> {
    /// Empty for the globals.
    pub(super) function: &'a str,
    pub(super) roots: Vec<Root<'a>>,
}

pub(super) struct Walk<'a> {
    types: &'a Types,
    labels: &'a Labels,
    memory: &'a mut Memory,
    /// The types that earlier snapshots found for nodes on the heap.
    known: &'a BTreeMap<u64, TypeId>,
    /// Outside the heap, only a variable can be a node.
    variables: Vec<Range<u64>>,
    snapshot: Snapshot,
    node_at: BTreeMap<(u64, TypeId), usize>,
    /// The nodes before this one have had their links followed.
    opened_nodes: usize,
    waiting: VecDeque<Visit>,
    visited: HashSet<(u64, Option<TypeId>, Option<u64>, bool)>,
    /// Arrays of nodes that link to each other, each with the addresses of its linked elements.
    pools: Vec<(TypeId, Range<u64>, Vec<u64>)>,
    pub(super) visits: usize,
}

/// One value, or an array of `length` values. A value without a type is searched for pointers.
struct Visit {
    address: u64,
    type_id: Option<TypeId>,
    length: Option<u64>,
    path: Path,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        types: &'a Types,
        labels: &'a Labels,
        known: &'a BTreeMap<u64, TypeId>,
        memory: &'a mut Memory,
    ) -> Walk<'a> {
        Walk {
            types,
            labels,
            memory,
            known,
            variables: Vec::new(),
            snapshot: Snapshot::default(),
            node_at: BTreeMap::new(),
            opened_nodes: 0,
            waiting: VecDeque::new(),
            visited: HashSet::new(),
            pools: Vec::new(),
            visits: 0,
        }
    }

    /// `scopes` go from the innermost call outwards, and end with the globals. A pointer that has
    /// several names gets the innermost.
    pub(super) fn snapshot(&mut self, scopes: &[Scope]) -> Snapshot {
        for root in scopes.iter().flat_map(|scope| &scope.roots) {
            let size = match (&self.types[root.type_id].kind, root.length) {
                (Kind::Array(element, _), Some(n)) => self.types[*element].size.saturating_mul(n),
                _ => self.types[root.type_id].size,
            };
            (self.variables).push(root.address..root.address.saturating_add(size));
        }
        let mut functions = HashSet::new();
        for (depth, scope) in scopes.iter().enumerate() {
            // Of a recursive function, only the latest call's variables are shown.
            let is_shown = functions.insert(scope.function);
            for root in &scope.roots {
                let name = if is_shown { root.name } else { "" };
                let path = Path::variable(name, scope.function, depth == 0);
                match (&self.types[root.type_id].kind, root.length) {
                    (&Kind::Array(element, _), Some(length)) => {
                        self.later(root.address, Some(element), Some(length), path);
                    }
                    _ => self.later(root.address, Some(root.type_id), None, path),
                }
                self.visit_waiting();
            }
        }
        self.open_nodes();
        self.add_unreached_pools();
        self.open_nodes();
        std::mem::take(&mut self.snapshot)
    }

    fn later(&mut self, address: u64, type_id: Option<TypeId>, length: Option<u64>, path: Path) {
        let matters = type_id.is_none_or(|id| self.types[id].leads_to_nodes);
        if matters && self.has_room() {
            let key = (address, type_id, length, path.is_in_entry());
            if self.visited.insert(key) {
                self.waiting.push_back(Visit {
                    address,
                    type_id,
                    length,
                    path,
                });
            }
        }
    }

    /// Counts a visit, and returns whether it may be made.
    fn has_room(&mut self) -> bool {
        self.visits += 1;
        self.snapshot.is_cut |= self.visits > MOST_VISITS;
        !self.snapshot.is_cut
    }

    fn visit_waiting(&mut self) {
        while let Some(visit) = self.waiting.pop_front() {
            match (visit.type_id, visit.length) {
                (Some(type_id), None) => self.value(visit.address, type_id, visit.path),
                (Some(type_id), Some(n)) => self.array(visit.address, type_id, n, &visit.path),
                (None, size) => self.search(visit.address, size.unwrap_or(0)),
            }
        }
    }

    fn value(&mut self, address: u64, type_id: TypeId, path: Path) {
        let (own, word) = (&self.types[type_id], self.memory.word);
        let first_word = self.memory.pointer(address).unwrap_or(0);
        match &own.kind {
            Kind::Struct(_) if own.is_node() => self.node_variable(address, type_id, &path),
            Kind::Struct(fields) => {
                for field in fields
                    .iter()
                    .filter(|it| self.types[it.type_id].leads_to_nodes)
                {
                    let address = address.wrapping_add(field.offset);
                    self.later(address, Some(field.type_id), None, path.field(&field.name));
                }
            }
            &Kind::Pointer(target) => self.pointer(address, first_word, target, path),
            &Kind::Reference(target) => self.later(first_word, Some(target), None, path),
            &Kind::Array(element, length) => self.later(address, Some(element), Some(length), path),
            &Kind::Vector(element) if self.memory.block_at(first_word).is_some() => {
                let end = self.memory.pointer(address + word).unwrap_or(0);
                let length = end.saturating_sub(first_word) / self.types[element].size.max(1);
                self.later(first_word, Some(element), Some(length), path);
            }
            Kind::Container(_) => self.search(address, own.size),
            _ => {}
        }
    }

    /// Visits the pointer at `address`, which holds `value` and points to a `type_id`.
    fn pointer(&mut self, address: u64, value: u64, type_id: TypeId, path: Path) {
        let size = self.types[type_id].size;
        let block = self.memory.block_at(value).filter(|block| !block.is_freed);
        // `new[]` may keep the length in a word before the elements.
        let length = block
            .filter(|block| value - block.start <= self.memory.word)
            .and_then(|block| (block.start + block.size - value).checked_div(size))
            .filter(|&length| length > 1);
        if length.is_some() {
            self.later(value, Some(type_id), length, path.clone());
        }
        if self.types[type_id].is_node() {
            let target = self.target(value, type_id);
            let is_written = self.memory.last_write(address, self.memory.word) == self.memory.step;
            self.snapshot
                .pointers
                .push(path.pointer(target, is_written));
        } else if matches!(self.types[type_id].kind, Kind::Void) {
            self.search(address, self.memory.word);
        } else if length.is_none() && (block.is_some() || self.is_in_variable(value)) {
            self.later(value, Some(type_id), None, path.pointed_at());
        }
    }

    fn array(&mut self, start: u64, type_id: TypeId, length: u64, path: &Path) {
        let size = self.types[type_id].size;
        let used = self.used_elements(start, size, length);
        if self.types[type_id].is_node() && !used.is_empty() {
            return self.node_array(start..start + size * length, type_id, &used, path);
        }
        for index in used {
            let address = start + index * size;
            let mut path = path.element(index);
            if length > FEW_ELEMENTS {
                path = path.to_entry(Some((start, index)), type_id, self.text(address, type_id));
            }
            self.later(address, Some(type_id), None, path);
        }
    }

    /// The indices of the elements that are neither unset nor all zeros. Most of a large array is
    /// unused, so it is halved again and again instead of being read element by element.
    fn used_elements(&mut self, start: u64, size: u64, length: u64) -> Vec<u64> {
        let (mut used, mut parts) = (Vec::new(), vec![(0, length)]);
        while let Some((first, count)) = parts.pop() {
            let (address, bytes) = (start.wrapping_add(first * size), count.saturating_mul(size));
            if self.memory.is_unset(address, bytes) || self.memory.is_zero(address, bytes) {
                continue;
            }
            match count {
                _ if !self.has_room() => break,
                1 => used.push(first),
                _ => parts.extend([(first + count / 2, count - count / 2), (first, count / 2)]),
            }
        }
        used
    }

    /// Looks for known nodes behind a `void *` or in a library's container, where any word may be
    /// a pointer.
    fn search(&mut self, start: u64, size: u64) {
        let word = self.memory.word;
        for index in self.used_elements(start, word, size / word) {
            let value = self.memory.pointer(start + index * word).unwrap_or(0);
            let Some(block) = self.memory.block_at(value).filter(|it| !it.is_freed) else {
                continue;
            };
            match self.known.get(&value) {
                Some(&type_id) => drop(self.target(value, type_id)),
                None => self.later(block.start, None, Some(block.size), Path::default()),
            }
        }
    }

    fn is_in_variable(&self, address: u64) -> bool {
        self.variables.iter().any(|it| it.contains(&address))
    }

    fn text(&mut self, address: u64, type_id: TypeId) -> String {
        self.labels.text(self.types, type_id, address, self.memory)
    }
}
