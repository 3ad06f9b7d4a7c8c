//! Making the runs that a report is written from.

mod reference;
mod student;

pub use reference::reference_subjects;
pub use student::{StudentSubjects, leave_out_unstarted, student_subjects};
