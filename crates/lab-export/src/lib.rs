//! Packages the exercises for the judges that schools already run: one module for each judge,
//! which turns an [`Export`] into [`File`]s. Nothing here runs a program or touches the disk.
//!
//! Internal to cardlab: anything here may change in any release.

mod cases;
mod file;
pub mod fps;
pub mod gradescope;
pub mod icpc;
mod statement;

use lab_course::CourseSettings;
use lab_judge::Exam;
use lab_kit::Lang;

pub use file::File;

/// What is to be packaged.
#[derive(Debug)]
pub struct Export<'a> {
    /// The problems with their cases, in the course's order.
    pub exams: &'a [Exam],
    /// The title, the limits, and the seed that the exams were generated from.
    pub course: &'a CourseSettings,
    /// The language of what students read.
    pub lang: Lang,
}
