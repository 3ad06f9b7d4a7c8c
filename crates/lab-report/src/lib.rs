//! The lab report. [`compose()`] turns exercises and their results into a [`Document`], and
//! [`save()`] writes that in each [`Format`].
//!
//! Internal to cardlab: anything here may change in any release.

mod comments;
mod compose;
mod document;
mod excerpt;
mod figures;
mod fit;
mod highlight;
mod notes;
mod prose;
mod save;
mod writers;

pub use compose::{
    Attempted, Brief, Examined, Expected, MethodRuns, OwnRun, Request, Solution, Subject, Tested,
    compose,
};
pub use document::Document;
pub use figures::views_as_svg;
pub use fit::Fit;
pub use highlight::highlighted;
pub use notes::Notes;
pub use save::{Saved, save};
pub use writers::{Format, Template};
