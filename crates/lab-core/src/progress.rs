//! What a long job says while it works.

use std::path::Path;

/// Something that the user may like to know before the result is there.
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// The program at this path is about to be graded.
    Checking(&'a Path),
    /// The libraries for Rust programs must be built first, which takes about a minute.
    BuildingLibraries,
    /// The cases of a class are ready, and this many students are about to be graded.
    ClassStarted(usize),
    /// One more of them has been graded.
    StudentGraded,
}

/// The callback that is told. It may be called from several threads.
pub type OnProgress<'a> = &'a (dyn Fn(Progress<'_>) + Sync);
