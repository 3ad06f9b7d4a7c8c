//! A sequential stack of vertices.

/// A stack in an array of fixed size. `push` and `pop` take O(1) time.
#[derive(Debug, Clone)]
pub(crate) struct Stack {
    cells: Box<[usize]>,
    /// The index of the first free cell.
    len: usize,
}

impl Stack {
    /// An empty stack with room for `capacity` vertices.
    pub(crate) fn with_capacity(capacity: usize) -> Stack {
        let cells = vec![0; capacity].into();
        Stack { cells, len: 0 }
    }

    /// Puts `vertex` on top. The stack must not be full.
    pub(crate) fn push(&mut self, vertex: usize) {
        // starter: hole push
        self.cells[self.len] = vertex;
        self.len += 1;
    }

    /// Takes the top vertex off, if there is one.
    pub(crate) fn pop(&mut self) -> Option<usize> {
        // starter: hole pop
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(self.cells[self.len])
    }

    /// The vertices from the bottom up.
    #[allow(dead_code, reason = "the sort itself never looks below the top")]
    pub(crate) fn as_slice(&self) -> &[usize] {
        &self.cells[..self.len]
    }
}
