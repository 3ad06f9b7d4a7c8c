//! Changes some parts of a Word or Excel file, and keeps the rest byte for byte.
//!
//! A [`Package`] is the zip. Its parts are read with [`xml::parse`] and changed with
//! [`xml::Edits`], and [`word`] and [`excel`] know what their elements mean.
//!
//! Internal to cardlab: anything here may change in any release.

mod convert;
pub mod excel;
mod links;
mod package;
pub mod word;
pub mod xml;

pub use convert::to_old_format;
pub use package::{Kind, Package};
