//! The course's files: each exercise's manifest, assignment, prose, source, inputs and
//! snapshots, the starters that are made from those, the instructor's own problems and
//! `course.toml`, and the student's `lab.toml`.
//!
//! Internal to cardlab: anything here may change in any release.

mod banks;
mod case;
mod course;
mod data_files;
pub mod disk;
mod edition;
mod exercise;
mod failure;
mod figures;
mod files;
mod folder;
mod language;
mod ledger;
mod manifest;
mod markdown;
mod names;
mod part;
mod reads;
mod shell;
mod shorten;
mod stage;
mod starter;
mod unicode;

pub use case::Case;
pub use course::{
    BriefSettings, ColumnRule, CourseSettings, FillRules, FindingKind, FindingRules, Lab,
    LatePenalty, Layout, Limits, MarkItem, Objective, ReportRules, Rounding, Weights,
};
pub use data_files::DataFiles;
pub use exercise::Exercise;
pub use failure::Failure;
pub use figures::{Figures, MethodsFigure, PrintedFigure, TraceFigure};
pub use files::{Contents, Files, TextFile};
pub use folder::{
    CheckerProtocol, Checking, Comparison, ProblemFolder, ProgramFiles, StoredCase, Topics,
    is_problem,
};
pub use language::Language;
pub use ledger::{Ledger, Stamp};
pub use manifest::{Shortcut, Structure};
pub use markdown::markdown_blocks;
pub use part::Part;
pub use reads::{Reads, Value, ValueKind, Values};
pub use shell::quoted;
pub use shorten::shorten;
pub use stage::{Level, Stage};
pub use starter::{
    Hole, NOTES, ReleasedStarter, flattened, is_of_the_libraries, laid_out_like, rust_workspace,
    uncut_rust_workspace,
};
pub use unicode::{composed, is_chinese};
