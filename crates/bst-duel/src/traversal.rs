//! Walks of a tree, each with a stack of its own in place of recursion.

use crate::tree::{Link, Node};

/// Visits a node, then its left subtree, then its right.
pub struct Preorder<'a, T> {
    /// The roots of the subtrees still to visit, the next on top.
    stack: Vec<&'a Node<T>>,
}

impl<'a, T> Preorder<'a, T> {
    pub(crate) fn new(root: &'a Link<T>) -> Preorder<'a, T> {
        let stack = root.as_deref().into_iter().collect();
        Preorder { stack }
    }
}

impl<'a, T> Iterator for Preorder<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        // starter: hole preorder
        let node = self.stack.pop()?;
        // The right child goes in first, so that the left comes out first.
        self.stack.extend(node.right.as_deref());
        self.stack.extend(node.left.as_deref());
        Some(&node.item)
    }
}

/// Visits a node's left subtree, then the node, then its right subtree.
pub struct Inorder<'a, T> {
    /// The nodes that wait for their left subtree to be done, the next on top.
    stack: Vec<&'a Node<T>>,
}

impl<'a, T> Inorder<'a, T> {
    pub(crate) fn new(root: &'a Link<T>) -> Inorder<'a, T> {
        let mut walk = Inorder { stack: Vec::new() };
        walk.descend_left(root);
        walk
    }

    fn descend_left(&mut self, mut link: &'a Link<T>) {
        while let Some(node) = link {
            self.stack.push(node);
            link = &node.left;
        }
    }
}

impl<'a, T> Iterator for Inorder<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let node = self.stack.pop()?;
        self.descend_left(&node.right);
        Some(&node.item)
    }
}
