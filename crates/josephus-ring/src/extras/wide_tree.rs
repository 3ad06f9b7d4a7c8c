//! A set of numbers that can remove its k-th smallest member: an order-statistic tree with wide
//! nodes.
//!
//! A Fenwick tree or a segment tree also does this in O(log n). But it only halves the range at
//! each step, so a million people cost twenty memory accesses. Here a leaf is a word with one bit
//! for each of 64 numbers, and a node has 16 children. A million numbers then need four levels of
//! nodes, and the whole tree is small enough to stay in the processor's cache.
//!
//! | Operation | Time | Space |
//! |---|---|---|
//! | `full` | O(n) | n / 5 bytes |
//! | `remove_nth` | O(log n) | O(1) |

use std::array;

use crate::extras::bits::{nth_set_bit, set_bits};

pub(crate) const LEAF_BITS: usize = u64::BITS as usize;
const WIDTH: usize = 16;

/// For each child, the number of members in the children before it.
type Node = [u32; WIDTH];

#[derive(Debug, Clone)]
pub(crate) struct WideTree {
    /// The levels from the root down. Child c of node i has index `i * WIDTH + c` in the next
    /// level.
    levels: Vec<Vec<Node>>,
    leaves: Vec<u64>,
    len: usize,
}

impl WideTree {
    /// Creates the set of all numbers below `len`, which must fit in a `u32`.
    pub(crate) fn full(len: usize) -> WideTree {
        let leaf = |first: usize| u64::MAX >> LEAF_BITS.saturating_sub(len - first);
        let leaves = (0..len).step_by(LEAF_BITS).map(leaf).collect();

        let mut levels = Vec::new();
        // How many numbers one child covers.
        let mut span = LEAF_BITS;
        while span < len {
            let node = |first: usize| array::from_fn(|c| (c * span).min(len - first) as u32);
            levels.insert(0, (0..len).step_by(span * WIDTH).map(node).collect());
            span *= WIDTH;
        }
        WideTree {
            levels,
            leaves,
            len,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Returns how many nodes one removal visits, including the leaf.
    pub(crate) fn height(&self) -> usize {
        self.levels.len() + 1
    }

    /// Removes and returns the member that has `rank` members below it. Shortly before the search
    /// ends, `foretell` is called with an estimate of the result.
    pub(crate) fn remove_nth(&mut self, rank: usize, foretell: impl Fn(usize)) -> usize {
        assert!(rank < self.len, "the set has no such member");
        // The range of numbers that 1,024 members cover on average. Integers are faster than
        // fractions.
        let spread = 1024 * self.leaves.len() * LEAF_BITS / self.len;
        self.len -= 1;
        let (mut rank, mut index) = (rank as u32, 0);
        for (levels_below, level) in (0..self.levels.len()).rev().zip(&mut self.levels) {
            if levels_below == 0 {
                // The estimate is exact if the members are evenly spread.
                foretell(index * WIDTH * LEAF_BITS + rank as usize * spread / 1024);
            }
            let before = &mut level[index];
            // No branch depends on the counts, so the processor can handle several of them at once.
            let mut later_children = 0;
            for count in before.iter_mut() {
                let is_later = u32::from(*count > rank);
                later_children += is_later;
                *count -= is_later;
            }
            let child = WIDTH - 1 - later_children as usize;
            rank -= before[child];
            index = index * WIDTH + child;
        }
        let bit = nth_set_bit(self.leaves[index], rank);
        self.leaves[index] ^= 1 << bit;
        index * LEAF_BITS + bit
    }

    /// Returns the nodes on the path from the root to `number`. Each is given as the counts of its
    /// existing children, and the child that the path takes.
    pub(crate) fn path_to(&self, number: usize) -> Vec<(&[u32], usize)> {
        let (mut path, mut index) = (Vec::new(), number / LEAF_BITS);
        let mut below = self.leaves.len();
        for level in self.levels.iter().rev() {
            let (node, child) = (index / WIDTH, index % WIDTH);
            let children = WIDTH.min(below - node * WIDTH);
            path.insert(0, (&level[node][..children], child));
            (index, below) = (node, level.len());
        }
        path
    }

    /// Returns the members in ascending order.
    pub(crate) fn members(&self) -> impl Iterator<Item = usize> {
        let leaves = self.leaves.iter().enumerate();
        leaves.flat_map(|(index, &leaf)| set_bits(leaf).map(move |bit| index * LEAF_BITS + bit))
    }

    pub(crate) fn contains(&self, number: usize) -> bool {
        self.leaves[number / LEAF_BITS] & (1 << (number % LEAF_BITS)) != 0
    }
}
