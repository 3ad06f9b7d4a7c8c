//! Grades a whole class.
//!
//! A [`Class`] is gathered from the downloads and a [`Roster`]. A [`Grader`] marks its programs,
//! [`Adjustments`] add the instructor's own marks, and the [`Gradebook`] goes into a
//! [`ResultsFolder`].
//!
//! Internal to cardlab: anything here may change in any release.

mod adjustments;
mod cache;
mod defence;
mod entered;
mod gradebook;
mod intake;
mod label;
mod lateness;
mod marking;
mod one_student;
mod people;
mod results;
pub mod table;
#[cfg(test)]
mod testing;
mod totals;
mod transcript;

pub use adjustments::{Adjustments, Entry, Refusal, Students, squeezed};
pub use defence::{Question, TopicFile};
pub use entered::LineComment;
pub use gradebook::Gradebook;
pub use intake::{
    Class, Decisions, OutsideProgram, has_seven_zip, is_archive, is_report, safe_name, unpack_whole,
};
pub use label::Label;
pub use marking::{Grader, LazyExam};
pub use people::{
    Assignment, CLASS_HEADERS, Deal, ID_HEADERS, NAME_HEADERS, Platform, Roster, TEAM_HEADERS,
    id_key,
};
pub use results::{
    Concern, ProgramView, ResultsFolder, StudentView, Undecided, feedback_path, never_a_formula,
    read_sources,
};
pub use transcript::{ItemHeading, Score, Transcript, Transcripts};
