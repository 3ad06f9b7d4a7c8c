//! Where the answer stands in a program's output.
//!
//! An output is split into clauses, and these are cut into pieces. The words before a piece are its
//! key, which is only ever compared with other keys, so no language has to be understood. Learning
//! gives each key a role: it is noise, or it holds items of the answer.

mod align;
mod answer;
mod clauses;
mod fit;
mod lists;
mod notation;
mod omission;
mod pieces;
mod reading;

pub(super) use align::LONGEST_STRIDE;
pub(crate) use answer::{Item, Vocabulary};
pub(super) use fit::{Sample, fit};
pub(crate) use reading::Reading;
