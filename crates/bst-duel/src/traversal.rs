//! Tree traversals. Each uses an explicit stack instead of recursion.

use crate::tree::{Link, Node};

/// Preorder traversal: visits a node, then its left subtree, then its right subtree.
pub struct Preorder<'a, T> {
    /// The roots of the subtrees that have not been visited yet. The next one is on top.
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

    /// Returns the next item in preorder, or `None` when the traversal is finished.
    fn next(&mut self) -> Option<&'a T> {
        // starter: hole preorder
        let node = self.stack.pop()?;
        // Push the right child first, so that the left child is popped first.
        self.stack.extend(node.right.as_deref());
        self.stack.extend(node.left.as_deref());
        Some(&node.item)
    }
}

/// Inorder traversal: visits a node's left subtree, then the node, then its right subtree.
pub struct Inorder<'a, T> {
    /// The nodes whose left subtrees are still being visited. The next one is on top.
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
