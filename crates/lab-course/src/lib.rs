//! An exercise's files: its manifest, assignment, prose, source, inputs and snapshots.
//!
//! Internal to cardlab: anything here may change in any release.

mod case;
mod exercise;
mod files;
mod manifest;
mod stage;

pub use case::Case;
pub use exercise::Exercise;
pub use files::{Files, TextFile};
pub use stage::{Level, Stage};
