//! Finds programs that are disguised copies of each other. `docs/similarity.md` gives the method.
//!
//! 1. [`Program::read`] puts a program into a normal form, removes its dead code, and describes
//!    what is left by features that renaming does not change.
//! 2. A [`Comparison`] weighs the features. Those of the [`Starters`], and those that most of the
//!    class has, weigh nothing.
//! 3. It reports each [`Pair`] that shares most of its weight, and finds the [`Part`]s that match.
//!
//! Internal to cardlab: anything here may change in any release.

mod comparison;
mod normal;
mod parts;
mod program;
mod rarity;
mod score;
mod starters;

pub use comparison::{Author, Comparison, Pair};
pub use parts::{Part, Span};
pub use program::Program;
pub use starters::Starters;
