//! A binary search tree.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Formatter};
use std::mem;

use lab_kit::{Item, Text, View};

use crate::traversal::{Inorder, Preorder};

/// A set of items in which everything left of a node is smaller and everything right is
/// larger.
///
/// ```
/// use bst_duel::Tree;
///
/// let mut tree: Tree<i32> = [5, 2, 8, 7].into_iter().collect();
/// assert_eq!(tree.smallest_above(&5), Some(&7));
/// assert_eq!(tree.remove(&5), Some(5));
/// assert!(tree.preorder().eq(&[7, 2, 8]));
/// ```
///
/// | Operation | Time |
/// |---|---|
/// | `insert`, `smallest`, `smallest_above`, `remove` | O(h) for height h |
/// | `preorder`, `inorder` | O(n), with a stack of O(h) |
///
/// The height is about log n after random insertions, but n after sorted ones. So nothing
/// here recurses: a deep tree would overflow the call stack.
pub struct Tree<T> {
    root: Link<T>,
}

pub(crate) type Link<T> = Option<Box<Node<T>>>;

pub(crate) struct Node<T> {
    pub(crate) item: T,
    pub(crate) left: Link<T>,
    pub(crate) right: Link<T>,
}

impl<T: Ord> Tree<T> {
    /// An empty tree.
    pub fn new() -> Tree<T> {
        Tree { root: None }
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Adds `item` as a leaf, and says whether it was new.
    pub fn insert(&mut self, item: T) -> bool {
        // starter: hole insert
        let link = self.link_for(&item);
        if link.is_some() {
            return false;
        }
        *link = Some(Box::new(Node {
            item,
            left: None,
            right: None,
        }));
        true
    }

    /// The smallest item.
    pub fn smallest(&self) -> Option<&T> {
        // starter: hole smallest
        let mut node = self.root.as_ref()?;
        while let Some(left) = &node.left {
            node = left;
        }
        Some(&node.item)
    }

    /// The smallest item that is larger than `bound`.
    pub fn smallest_above(&self, bound: &T) -> Option<&T> {
        // starter: hole smallest_above
        let mut best = None;
        let mut link = &self.root;
        while let Some(node) = link {
            if node.item > *bound {
                // This one will do, but a smaller one may lie to the left.
                best = Some(&node.item);
                link = &node.left;
            } else {
                link = &node.right;
            }
        }
        best
    }

    /// Takes out `item`, if it is there. A node with two children is replaced by its
    /// inorder successor.
    pub fn remove(&mut self, item: &T) -> Option<T> {
        // starter: hole remove
        let link = self.link_for(item);
        let mut node = link.take()?;
        if node.left.is_some()
            && let Some(successor) = take_smallest(&mut node.right)
        {
            // Two children: the node stays where it is, and holds the successor's item.
            let removed = mem::replace(&mut node.item, successor);
            *link = Some(node);
            return Some(removed);
        }
        *link = node.left.or(node.right);
        Some(node.item)
    }

    /// The link that holds `item`, or the empty link where it would go.
    fn link_for(&mut self, item: &T) -> &mut Link<T> {
        let mut link = &mut self.root;
        loop {
            // Compare first and borrow second. Returning the link from inside a borrow of
            // its node would not compile.
            let order = link.as_ref().map(|node| item.cmp(&node.item));
            link = match (order, link) {
                (Some(Ordering::Less), Some(node)) => &mut node.left,
                (Some(Ordering::Greater), Some(node)) => &mut node.right,
                (_, found) => return found,
            };
        }
    }

    /// The items with each node before its left subtree, and that before its right.
    pub fn preorder(&self) -> Preorder<'_, T> {
        Preorder::new(&self.root)
    }

    /// The items from smallest to largest.
    pub fn inorder(&self) -> Inorder<'_, T> {
        Inorder::new(&self.root)
    }

    pub(crate) fn root(&self) -> &Link<T> {
        &self.root
    }

    /// The tree's shape, with each item shown as `show` says.
    pub(crate) fn view(&self, title: Text, show: impl Fn(&T) -> Item) -> View {
        View::tree(title, self.root.as_deref(), |node| {
            let children = [node.left.as_deref(), node.right.as_deref()];
            (show(&node.item), children)
        })
    }

    /// Checks the invariant: the inorder walk rises strictly.
    pub fn is_valid(&self) -> bool {
        self.inorder().is_sorted_by(|a, b| a < b)
    }
}

/// Unlinks the leftmost node of a subtree. It has no left child, so its right one moves up.
pub(crate) fn take_smallest<T>(mut link: &mut Link<T>) -> Option<T> {
    // starter: hole take_smallest
    while link.as_ref()?.left.is_some() {
        link = &mut link.as_mut()?.left;
    }
    let node = link.take()?;
    *link = node.right;
    Some(node.item)
}

/// The drop that Rust would write recurses once for each level.
impl<T> Drop for Tree<T> {
    fn drop(&mut self) {
        let mut pending = vec![self.root.take()];
        while let Some(link) = pending.pop() {
            if let Some(node) = link {
                pending.push(node.left);
                pending.push(node.right);
            }
        }
    }
}

impl<T: Ord> Default for Tree<T> {
    fn default() -> Tree<T> {
        Tree::new()
    }
}

impl<T: Ord> FromIterator<T> for Tree<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Tree<T> {
        let mut tree = Tree::new();
        for item in items {
            tree.insert(item);
        }
        tree
    }
}

/// Shows the preorder, which fixes the shape.
impl<T: Ord + Debug> Debug for Tree<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.preorder()).finish()
    }
}
