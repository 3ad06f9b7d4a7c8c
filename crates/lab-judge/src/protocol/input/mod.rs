//! What is typed into a program: the parts of the input in its own order, and the keys of its menu.

mod clues;
mod dialogue;
mod graphs;
mod guesses;
mod keys;
mod menu;
mod parts;
mod presses;
mod typing;
mod untyping;

pub(super) use clues::Clues;
pub(super) use dialogue::{Dialogue, Script};
pub(super) use graphs::Rows;
pub(super) use guesses::guesses;
pub(super) use keys::{in_source, parse};
pub(crate) use menu::{Menu, without_endless_prompts};
pub(super) use parts::{Form, Part, Shape};
pub(super) use typing::{Step, Typing};
