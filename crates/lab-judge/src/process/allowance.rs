//! The system's limits on this process, which also apply to the processes that it starts.

use super::{Limits, system};

/// Something that `ulimit` can restrict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowance {
    /// Bytes in one file, or in an output stream.
    FileSize,
    /// Seconds of CPU time.
    Time,
    /// Bytes of stack.
    Stack,
    /// Bytes of memory that are reserved.
    Memory,
}

impl Allowance {
    pub(crate) const ALL: [Allowance; 4] = [Self::FileSize, Self::Time, Self::Stack, Self::Memory];

    /// This allowance and its amount, if that is less than `limits` promise.
    pub(crate) fn shortage(self, limits: Limits) -> Option<(Allowance, u64)> {
        system::shortage(self, limits).map(|allowed| (self, allowed))
    }
}

/// The kinds of signal that the machine, and not the program, may have caused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows has no signals"))]
pub(crate) enum Signal {
    /// An order to stop, from a person or from a system that is short of something.
    Stop,
    /// A file has reached its size limit.
    FileTooLarge,
    /// A bad address, which is also how a stack overflow shows.
    BadAddress,
}
