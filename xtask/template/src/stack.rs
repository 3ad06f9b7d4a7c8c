//! The structure that this exercise teaches.

use lab_kit::{Item, View, text};

/// A stack in an array of fixed size. Each operation takes O(1) time.
#[derive(Debug, Clone)]
pub struct Stack {
    cells: Box<[usize]>,
    /// The index of the first free cell.
    len: usize,
}

impl Stack {
    /// Creates an empty stack with room for `capacity` numbers.
    pub fn with_capacity(capacity: usize) -> Stack {
        let cells = vec![0; capacity].into();
        Stack { cells, len: 0 }
    }

    /// Pushes `number` onto the stack.
    ///
    /// # Panics
    ///
    /// If the stack is full.
    pub fn push(&mut self, number: usize) {
        // starter: hole push
        self.cells[self.len] = number;
        self.len += 1;
    }

    /// Pops the top number, or returns `None` if the stack is empty.
    pub fn pop(&mut self) -> Option<usize> {
        // starter: hole pop
        self.len = self.len.checked_sub(1)?;
        Some(self.cells[self.len])
    }

    /// Returns the numbers from the bottom to the top.
    pub fn as_slice(&self) -> &[usize] {
        &self.cells[..self.len]
    }

    pub(crate) fn view(&self) -> View {
        let from_the_top = self.as_slice().iter().rev();
        View::stack(text!("stack", "栈"), from_the_top.map(Item::new))
    }
}
