//! Changes some parts of a Word or Excel file, and keeps the rest byte for byte.
//!
//! A [`Package`] is the zip. Its parts are read with [`xml::parse`] and changed with
//! [`xml::Edits`], and [`word`] knows what the elements of a Word document mean.
//!
//! Internal to cardlab: anything here may change in any release.

mod convert;
mod links;
mod package;
pub mod word;
pub mod xml;

pub use package::{Kind, Package};
