//! Writes a class's marks into the forms of a school or a course platform.
//!
//! Every kind of form goes through one [`Vocabulary`], which says what [`Field`] a label means and
//! what [`Value`] a student has for it.
//!
//! Internal to cardlab: anything here may change in any release.

mod field;
mod table;
#[cfg(test)]
mod testing;
mod vocabulary;
mod word;

pub use field::{Field, Mark, Value};
pub use table::{FilledTable, TableForm};
pub use vocabulary::Vocabulary;
pub use word::MarkingSheets;
