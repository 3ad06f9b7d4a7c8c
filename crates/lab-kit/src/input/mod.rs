//! Reading a problem as people save and type it.
//!
//! Three layers, each of which knows only the one below: `decoder` turns bytes into text,
//! `scanner` cuts text into items, and `reader` turns items into values or refuses them.
//! A dialogue reads through `lines` instead, because a wrong answer must cost only its line.

mod characters;
mod decoder;
mod error;
mod lines;
mod reader;
mod scanner;
mod unique;

pub use characters::plain;
// starter: omit
pub use decoder::decode;
pub use error::InputError;
pub(crate) use lines::{Lines, words};
pub use reader::Reader;
pub(crate) use reader::whole_number;
pub use unique::UniqueCards;
