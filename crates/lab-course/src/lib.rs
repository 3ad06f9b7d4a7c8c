//! The course's files: each exercise's manifest, assignment, prose, source, inputs and
//! snapshots, the starters that are made from those, the instructor's `course.toml` and the
//! student's `lab.toml`.
//!
//! Internal to cardlab: anything here may change in any release.

mod case;
mod course;
pub mod disk;
mod exercise;
mod files;
mod language;
mod manifest;
mod stage;
mod starter;

pub use case::Case;
pub use course::{Course, Lab, Limits};
pub use exercise::Exercise;
pub use files::{Files, TextFile};
pub use language::Language;
pub use manifest::Shortcut;
pub use stage::{Level, Stage};
pub use starter::{Hole, rust_workspace};
