//! The commands for working on cardlab itself. They need its repository, and no student or
//! instructor needs them.

pub(crate) mod bench;
mod cargo;
pub(crate) mod dist;
pub(crate) mod new;
