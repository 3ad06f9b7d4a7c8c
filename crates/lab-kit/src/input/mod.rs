//! Reads a problem, in any of the ways that people type and save it.
//!
//! There are three layers, and each uses only the one before it. `decoder` turns bytes into text,
//! `scanner` splits the text into items, and `reader` turns items into values or errors. A dialogue
//! uses `lines` instead, so that it can discard a wrong answer and read the next line.

mod characters;
mod decoder;
mod error;
mod lines;
mod reader;
mod scanner;
mod unique;

// starter: omit
pub use characters::plain;
// starter: omit
pub use decoder::decode;
pub use error::InputError;
pub(crate) use lines::{Lines, words};
pub use reader::Reader;
pub(crate) use reader::whole_number;
pub use unique::UniqueCards;
