//! A sequential stack of vertices.

/// A stack in an array of fixed size. `push` and `pop` take O(1) time.
#[derive(Debug, Clone)]
pub(crate) struct Stack {
    cells: Box<[usize]>,
    /// The index of the first free cell.
    len: usize,
}

impl Stack {
    /// Creates an empty stack with room for `capacity` vertices.
    pub(crate) fn with_capacity(capacity: usize) -> Stack {
        let cells = vec![0; capacity].into();
        Stack { cells, len: 0 }
    }

    /// Pushes `vertex` onto the stack, which must not be full.
    pub(crate) fn push(&mut self, vertex: usize) {
        // starter: hole push
        self.cells[self.len] = vertex;
        self.len += 1;
    }

    /// Pops the top vertex, or returns `None` if the stack is empty.
    pub(crate) fn pop(&mut self) -> Option<usize> {
        // starter: hole pop
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(self.cells[self.len])
    }

    /// Returns the vertices from the bottom to the top.
    #[allow(dead_code, reason = "the sort itself never looks below the top")]
    pub(crate) fn as_slice(&self) -> &[usize] {
        &self.cells[..self.len]
    }
}
