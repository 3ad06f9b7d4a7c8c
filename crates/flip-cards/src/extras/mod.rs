//! Additions to the lesson. You do not need to read or change them to solve the exercise.

pub(crate) mod play;
mod scramble;

#[cfg(test)]
mod hole_tests;

// starter: omit the rest
pub(crate) mod packed;
pub(crate) mod trace;

#[cfg(test)]
mod tests;
