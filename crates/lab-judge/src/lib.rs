//! Builds a program, runs it under limits, marks it, and explains what is wrong with it.
//!
//! A [`Builder`] turns a [`Source`] into a program, and an [`Exam`] grades that.
//!
//! Internal to cardlab: anything here may change in any release.

mod build;
mod compare;
mod cost;
mod feedback;
mod findings;
mod flag;
mod folder;
mod grade;
mod hole_tests;
mod machine;
mod pane;
mod pattern;
mod problem;
mod process;
mod protocol;
pub mod record;
mod snapshots;
mod source;
mod structure;
mod terminal;
mod verdict;

pub use build::{
    BuildSettings, Builder, Built, Cause, CompileLimit, Habit, Obstacle, Rejection, Unbuilt,
};
pub use compare::{Change, Difference, Likeness, compare, diff, first_difference};
pub use cost::{Cost, CostUnit, Unmeasured};
pub use feedback::Remark;
pub use findings::{Finding, Findings};
pub use flag::ReviewFlag;
pub use grade::{
    Attempt, CaseMark, Diagnosis, Exam, Exposure, Graded, Marks, Outcome, Question, StageMark,
    exposures, rounded,
};
pub use hole_tests::FailedHole;
pub use pane::{Line, Pane};
pub use problem::{
    Checker, Examiner, GivenCase, KnownMistake, OneRightAnswer, Problem, Reading, Showcase,
};
pub use process::{Ending, Interrupt, Limits, Program, Run, can_confine, survive_file_size_limit};
pub use protocol::{Protocol, Reply};
pub use snapshots::{Judged, judge};
pub use source::{
    Found, Given, Language, LibraryUse, OpenHole, Outline, Source, find_programs, is_build_folder,
    is_handout, is_named_for, is_passed_over, name_as_text,
};
pub use structure::{Picture, Step, Steps, Structures};
pub use terminal::{Event, Keys, Session, Stop, Terminal};
pub use verdict::{Verdict, tally};
