//! Additions to the lesson. You do not need to read or change them to solve the exercise.

mod picture;
pub(crate) mod play;

#[cfg(test)]
mod hole_tests;

// starter: omit the rest
pub(crate) mod arrays;
pub(crate) mod trace;
