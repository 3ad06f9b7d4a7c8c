//! Progress reports from a long job.

use std::path::Path;

use lab_course::Failure;

/// An event that the user may want to know about before the result is ready.
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// The program at this path is about to be graded.
    Checking(&'a Path),
    /// The libraries for Rust programs must be built first, which takes about a minute.
    BuildingLibraries,
    /// This is probably wrong with one of the instructor's problems, or with their command.
    Doubt(&'a Failure),
    /// The cases of a class are ready, and this many students are about to be graded.
    ClassStarted(usize),
    /// One more student has been graded.
    StudentGraded,
}

/// The callback that receives progress reports. It may be called from several threads.
pub type OnProgress<'a> = &'a (dyn Fn(Progress<'_>) + Sync);
