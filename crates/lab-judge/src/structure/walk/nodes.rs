//! The part of the walk that adds nodes to the snapshot, and follows their links.

use std::ops::Range;

use super::Walk;
use super::path::Path;
use crate::structure::debug_info::{Link, TypeId};
use crate::structure::memory::Block;
use crate::structure::snapshot::{Node, Target};
use crate::structure::values::thread_side;

const MOST_NODES: usize = 3000;

impl Walk<'_> {
    /// Where a pointer with this value leads. A new node is added, and is opened later.
    pub(super) fn target(&mut self, address: u64, type_id: TypeId) -> Target {
        if address == 0 {
            return Target::Null;
        }
        if let Some(&index) = self.node_at.get(&(address, type_id)) {
            return Target::Node(index);
        }
        let block = self.memory.block_at(address);
        if block.is_none() && !self.is_in_variable(address) {
            return Target::Unset;
        }
        let text = self.text(address, type_id);
        if block.is_some_and(|block| block.is_freed) {
            return Target::Freed(text);
        }
        let index = self.snapshot.nodes.len();
        self.snapshot.is_cut |= index == MOST_NODES;
        if !self.has_room() {
            return Target::Unseen;
        }
        let last_write = self.memory.last_write(address, self.types[type_id].size);
        self.snapshot.nodes.push(Node {
            address,
            type_id,
            text,
            links: Vec::new(),
            is_on_heap: block.is_some(),
            is_written: last_write == self.memory.step,
        });
        self.node_at.insert((address, type_id), index);
        Target::Node(index)
    }

    /// Follows the links of every node, and its pointers to other types.
    pub(super) fn open_nodes(&mut self) {
        while let Some(node) = self.snapshot.nodes.get(self.opened_nodes) {
            let (address, type_id, own) = (node.address, node.type_id, &self.types[node.type_id]);
            let links = own
                .links
                .iter()
                .map(|link| self.link(address, type_id, link));
            self.snapshot.nodes[self.opened_nodes].links = links.collect();

            for field in own.fields() {
                let inner = &self.types[field.type_id];
                let offsets = field.offset..field.offset + inner.size;
                if inner.leads_to_nodes && !own.links.iter().any(|it| offsets.contains(&it.offset))
                {
                    let text = self.snapshot.nodes[self.opened_nodes].text.clone();
                    let owner = Path::variable(&own.name, "", false).to_entry(None, type_id, text);
                    let path = owner.field(&field.name);
                    self.later(address + field.offset, Some(field.type_id), None, path);
                }
            }
            self.visit_waiting();
            self.opened_nodes += 1;
        }
    }

    fn link(&mut self, node: u64, type_id: TypeId, link: &Link) -> Target {
        // `malloc(sizeof(Node *))` gives a block that may end before the link.
        let address = node + link.offset;
        let is_inside = |block: Block| address < block.start + block.size;
        let value = self.memory.pointer(address);
        let value = value.filter(|_| self.memory.block_at(node).is_none_or(is_inside));
        match value.map_or(Target::Unset, |value| self.target(value, type_id)) {
            Target::Unset if link.is_in_union => Target::Null,
            Target::Node(index) if self.is_thread(node, type_id, link) => Target::Thread(index),
            target => target,
        }
    }

    fn is_thread(&mut self, node: u64, type_id: TypeId, link: &Link) -> bool {
        let own = &self.types[type_id];
        if own.links.len() < 2 {
            return false;
        }
        let initials = [['l', 'L'], ['r', 'R']];
        let side = initials.iter().position(|it| link.name.starts_with(*it));
        let mut fields = own.fields().iter();
        let tag = fields.find(|it| side.is_some() && thread_side(&it.name) == side);
        tag.is_some_and(|tag| {
            self.memory
                .number(node + tag.offset, self.types[tag.type_id].size)
                == Some(1)
        })
    }

    /// The addresses that the links of a node hold.
    fn link_values(&mut self, node: u64, type_id: TypeId) -> Vec<u64> {
        let links = self.types[type_id].links.iter();
        let all = links.filter_map(|link| self.memory.pointer(node.wrapping_add(link.offset)));
        let mut all = Vec::from_iter(all);
        all.retain(|&it| self.memory.block_at(it).is_some() || self.is_in_variable(it));
        all
    }

    /// A variable that is itself a node, such as a head node. One that links to nothing is left
    /// out, since it may only be a place to swap values through.
    pub(super) fn node_variable(&mut self, address: u64, type_id: TypeId, path: &Path) {
        if !self.link_values(address, type_id).is_empty() {
            let target = self.target(address, type_id);
            self.snapshot.pointers.push(path.pointer(target, false));
        }
    }

    /// An array of nodes is either a table of head nodes, or a pool that nodes are taken from.
    pub(super) fn node_array(&mut self, all: Range<u64>, id: TypeId, used: &[u64], path: &Path) {
        let size = self.types[id].size;
        let (mut linked, mut is_pool) = (Vec::new(), false);
        for &index in used {
            let address = all.start + index * size;
            let targets = self.link_values(address, id);
            is_pool |= targets.iter().any(|it| all.contains(it) && *it != address);
            linked.extend((!targets.is_empty()).then_some((index, address)));
        }
        if is_pool {
            let addresses = linked.into_iter().map(|(_, address)| address);
            return self.pools.push((id, all, addresses.collect()));
        }
        // Some programs ask for room for many nodes each time, and use only the first.
        if used != [0] {
            for (index, address) in linked {
                let path =
                    path.element(index)
                        .to_entry(Some((all.start, index)), id, String::new());
                self.node_variable(address, id, &path);
            }
        }
    }

    /// A pool's nodes are normally reached through pointers. If none is, all are shown.
    pub(super) fn add_unreached_pools(&mut self) {
        for (type_id, all, linked) in std::mem::take(&mut self.pools) {
            if !self
                .snapshot
                .nodes
                .iter()
                .any(|it| all.contains(&it.address))
            {
                for address in linked {
                    self.target(address, type_id);
                }
            }
        }
    }
}
