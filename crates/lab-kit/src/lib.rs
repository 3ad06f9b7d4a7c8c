//! The library that every exercise uses. It reads input, shows messages in two languages, runs
//! dialogues, draws traces and handles the command line.
//!
//! An exercise implements [`Topic`] and [`Input`], and its `main` just calls [`run`]. You do not
//! need to change this library.

mod arguments;
mod columns;
mod dialogue;
mod input;
mod json;
mod lang;
mod output;
mod print;
mod program;
mod settings;
mod signs;
mod topic;
mod trace;
mod view;

pub use columns::width;
pub use dialogue::{Choice, Dialogue, Quit, parse_number};
pub use input::{InputError, Reader, UniqueCards};
pub use lang::{Lang, Message, Text};
pub use output::{spaced, spaced_numbers};
pub use program::run;
pub use settings::{Flag, Setting, Settings};
pub use signs::Signs;
pub use topic::{Input, Play, SampleSize, Topic, Tracer, answer};
pub use trace::Trace;
pub use view::{Item, View};

// starter: omit the rest
// Everything below is for the authors of topics and for cardlab's tools. It may change in any
// release, and a student's copy of this crate leaves it out.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod course;
#[doc(hidden)]
pub mod suite;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;

#[doc(hidden)]
pub mod layout {
    //! Lines text up in a terminal.
    pub use crate::columns::{padding, table, width};
}

#[doc(hidden)]
pub mod view_model {
    //! What a [`View`](crate::View) holds, for the tools that draw one.
    pub use crate::view::draw_as_text;
    pub use crate::view::model::{Children, ItemData, Row, Shape, ViewData};
}

#[doc(hidden)]
pub use {
    input::decode, input::plain as half_width, output::visible, program::command as command_line,
};
