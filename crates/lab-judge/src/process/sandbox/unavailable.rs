//! A stub for systems other than 64-bit Linux, which have no confinement.

use std::io::{self, ErrorKind};

use super::{Access, Child, Limits, Program, Streams};

/// Whether this system can confine a process.
pub fn can_confine() -> bool {
    false
}

/// This type has no values, so a program can never be wrongly treated as confined.
#[derive(Debug)]
pub(crate) enum Sandbox {}

impl Sandbox {
    pub(crate) fn new(_: &Access) -> io::Result<Sandbox> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(super) fn spawn(&self, _: &Program, _: &[String], _: &Streams, _: Limits) -> io::Result<Child> {
        match *self {}
    }
}
