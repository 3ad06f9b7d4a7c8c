//! Builds a program, runs it under limits, marks it, and explains what is wrong with it.
//!
//! A [`Builder`] turns a [`Source`] into a program, and an [`Exam`] grades that.
//!
//! Internal to cardlab: anything here may change in any release.

mod build;
mod compare;
mod feedback;
mod folder;
mod grade;
mod process;
mod record;
mod snapshots;
mod source;
mod verdict;

pub use build::{Builder, Built, Habit, Rejection, Settings, Unbuilt};
pub use compare::{Change, Difference, Likeness, compare, diff, first_difference};
pub use feedback::{Pane, Remark};
pub use grade::{
    Attempt, CaseMark, Diagnosis, Exam, Flag, Graded, Marks, Outcome, Question, StageMark,
};
pub use process::{Ending, Limits, Program, Run, can_confine};
pub use record::{Gradebook, Student};
pub use snapshots::{Judged, judge};
pub use source::{Language, Source, is_named_for, named_entries};
pub use verdict::Verdict;
