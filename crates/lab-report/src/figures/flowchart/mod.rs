//! Flowcharts in the symbols of GB 1526 and ISO 5807.
//!
//! `outline` reads `Step`s from a student's notes, and `source` makes them from a function. `piece`
//! draws the symbols, and `branches`, `loops` and `columns` arrange them.

mod branches;
mod columns;
mod loops;
mod outline;
mod piece;
mod source;
mod step;
#[cfg(test)]
mod tests;

use lab_course::Failure;
use lab_kit::Lang;

use super::drawing::Drawing;
use columns::draw;

pub(crate) use source::function_flowchart;

/// Draws `source`, which `docs/notes.md` describes.
pub(crate) fn flowchart(source: &str, lang: Lang) -> Result<Drawing, Failure> {
    Ok(draw(&outline::read(source)?, lang))
}
