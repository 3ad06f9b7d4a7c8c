//! A binary search tree.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Formatter};
use std::mem;

use lab_kit::{Item, Text, View};

use crate::traversal::{Inorder, Preorder};

/// A set of items. Every item in a node's left subtree is smaller than the node's item, and every
/// item in its right subtree is larger.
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
/// The height is about log n after insertions in random order, but n after insertions in sorted
/// order. So no function here is recursive: a deep tree would overflow the call stack.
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
    /// Creates an empty tree.
    pub fn new() -> Tree<T> {
        Tree { root: None }
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Inserts `item` as a leaf and returns `true`, or returns `false` if it is already in the
    /// tree.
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

    /// Returns the smallest item, or `None` if the tree is empty.
    pub fn smallest(&self) -> Option<&T> {
        // starter: hole smallest
        let mut node = self.root.as_ref()?;
        while let Some(left) = &node.left {
            node = left;
        }
        Some(&node.item)
    }

    /// Returns the smallest item that is larger than `bound`, or `None` if there is no such item.
    pub fn smallest_above(&self, bound: &T) -> Option<&T> {
        // starter: hole smallest_above
        let mut best = None;
        let mut link = &self.root;
        while let Some(node) = link {
            if node.item > *bound {
                // This item is a candidate, but the left subtree may have a smaller one.
                best = Some(&node.item);
                link = &node.left;
            } else {
                link = &node.right;
            }
        }
        best
    }

    /// Removes and returns `item`, or returns `None` if it is not in the tree. A node with two
    /// children is replaced by its inorder successor.
    pub fn remove(&mut self, item: &T) -> Option<T> {
        // starter: hole remove
        let link = self.link_for(item);
        let mut node = link.take()?;
        if node.left.is_some()
            && let Some(successor) = take_smallest(&mut node.right)
        {
            // With two children, the node stays where it is and takes the successor's item.
            let removed = mem::replace(&mut node.item, successor);
            *link = Some(node);
            return Some(removed);
        }
        *link = node.left.or(node.right);
        Some(node.item)
    }

    /// Returns the link to the node that holds `item`, or the empty link where it would be
    /// inserted.
    fn link_for(&mut self, item: &T) -> &mut Link<T> {
        let mut link = &mut self.root;
        loop {
            // Compare first, and borrow the node afterwards. Returning the link while its node is
            // borrowed would not compile.
            let order = link.as_ref().map(|node| item.cmp(&node.item));
            link = match (order, link) {
                (Some(Ordering::Less), Some(node)) => &mut node.left,
                (Some(Ordering::Greater), Some(node)) => &mut node.right,
                (_, found) => return found,
            };
        }
    }

    /// Returns the items in preorder: a node, its left subtree, and then its right subtree.
    pub fn preorder(&self) -> Preorder<'_, T> {
        Preorder::new(&self.root)
    }

    /// Returns the items in inorder, which is from the smallest to the largest.
    pub fn inorder(&self) -> Inorder<'_, T> {
        Inorder::new(&self.root)
    }

    pub(crate) fn root(&self) -> &Link<T> {
        &self.root
    }

    /// Returns a picture of the tree, in which `show` decides how each item looks.
    pub(crate) fn view(&self, title: Text, show: impl Fn(&T) -> Item) -> View {
        View::tree(title, self.root.as_deref(), |node| {
            let children = [node.left.as_deref(), node.right.as_deref()];
            (show(&node.item), children)
        })
    }

    /// Checks the invariant: the inorder sequence is strictly increasing.
    pub fn is_valid(&self) -> bool {
        self.inorder().is_sorted_by(|a, b| a < b)
    }
}

/// Removes and returns the smallest item of the subtree at `link`, or `None` if it is empty. The
/// leftmost node has no left child, so its right child takes its place.
pub(crate) fn take_smallest<T>(mut link: &mut Link<T>) -> Option<T> {
    // starter: hole take_smallest
    while link.as_ref()?.left.is_some() {
        link = &mut link.as_mut()?.left;
    }
    let node = link.take()?;
    *link = node.right;
    Some(node.item)
}

/// Frees the nodes in a loop. Rust's default `drop` would recurse once for each level.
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

/// Shows the preorder sequence, which determines the shape of the tree.
impl<T: Ord + Debug> Debug for Tree<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.preorder()).finish()
    }
}
