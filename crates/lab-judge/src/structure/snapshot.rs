//! The nodes that a program has at one step, and the pointers to them.

use std::rc::Rc;

use super::debug_info::TypeId;

#[derive(Debug, Default)]
pub(super) struct Snapshot {
    pub(super) nodes: Vec<Node>,
    /// Those of the innermost call come first.
    pub(super) pointers: Vec<Pointer>,
    /// Whether there was too much to look at, so that nodes may be missing.
    pub(super) is_cut: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub(super) address: u64,
    pub(super) type_id: TypeId,
    pub(super) text: String,
    /// One for each link of its type.
    pub(super) links: Vec<Target>,
    pub(super) is_on_heap: bool,
    /// Whether this step has changed it.
    pub(super) is_written: bool,
}

/// Where a pointer leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Target {
    Null,
    /// An index into the snapshot's nodes.
    Node(usize),
    /// The same, for a link that a threaded tree has tagged as a thread.
    Thread(usize),
    /// A node that was freed, with its last text.
    Freed(String),
    /// The pointer was never set, or holds something that is not the address of a node.
    Unset,
    /// A node beyond the limit of a snapshot.
    Unseen,
}

/// A pointer to a node that is not itself a link: a variable, or a part of one.
#[derive(Debug)]
pub(super) struct Pointer {
    /// As the program would write it, such as `Q.front`. Empty if it should not be shown.
    pub(super) name: String,
    pub(super) target: Target,
    pub(super) is_written: bool,
    /// The function whose variable it is reached from. Empty for a global.
    pub(super) function: Rc<str>,
    /// Whether that function is the one that is running.
    pub(super) is_innermost: bool,
    pub(super) entry: Option<Entry>,
}

/// The element of an array that holds a pointer, or else the node of another type that does.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    /// Where the array starts, or 0 if a node holds the pointer.
    pub(super) start: u64,
    /// The array's name, such as `G.vertices`.
    pub(super) array: String,
    /// What follows the index in the pointer's name, such as `.firstarc`.
    pub(super) field: String,
    /// `None` if a node holds the pointer.
    pub(super) index: Option<u64>,
    /// The type and the values of the element or the node.
    pub(super) type_id: TypeId,
    pub(super) text: String,
}

impl Node {
    /// The node that one of its links leads to.
    pub(super) fn linked(&self, link: usize) -> Option<usize> {
        match self.links[link] {
            Target::Node(node) => Some(node),
            _ => None,
        }
    }

    /// Orders nodes from the oldest to the newest. Blocks are handed out in order of address, and
    /// no other address may affect a picture, since it differs from run to run.
    pub(super) fn age(&self) -> u64 {
        if self.is_on_heap { self.address } else { 0 }
    }
}

impl Snapshot {
    /// The indices of the nodes of one type, the oldest first.
    pub(super) fn nodes_of(&self, type_id: TypeId) -> Vec<usize> {
        let all = (0..self.nodes.len()).filter(|&index| self.nodes[index].type_id == type_id);
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|&index| self.nodes[index].age());
        all
    }
}

impl Pointer {
    /// Whether it is a variable to show, as opposed to an entry of a table.
    pub(super) fn is_variable(&self) -> bool {
        self.entry.is_none() && !self.name.is_empty()
    }
}

impl Target {
    pub(super) fn is_node(&self) -> bool {
        matches!(self, Target::Node(_))
    }
}
