//! Runs the programs whose output goes into a report.

mod reference;
mod student;

pub use reference::reference_subjects;
pub use student::{StudentSubjects, leave_out_unstarted, student_subjects};
