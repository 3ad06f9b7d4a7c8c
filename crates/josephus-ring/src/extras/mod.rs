//! Additions to the lesson. You do not need to read or change them to solve the exercise.

pub(crate) mod play;
mod step;

#[cfg(test)]
mod hole_tests;

// starter: omit the rest
mod bits;
mod method;
mod ranking;
pub(crate) mod trace;
mod wide_tree;

pub(crate) use method::Method;
