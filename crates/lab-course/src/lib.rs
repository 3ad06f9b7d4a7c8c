//! The course's files: each exercise's manifest, assignment, prose, source, inputs and
//! snapshots, and the instructor's `course.toml`.
//!
//! Internal to cardlab: anything here may change in any release.

mod case;
mod course;
pub mod disk;
mod exercise;
mod files;
mod manifest;
mod stage;

pub use case::Case;
pub use course::{Course, Limits};
pub use exercise::Exercise;
pub use files::{Files, TextFile};
pub use manifest::Shortcut;
pub use stage::{Level, Stage};
