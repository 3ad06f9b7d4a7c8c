//! Grading, from each topic's stages and catalogue to the `check` command.

mod catalogue;
mod command;
mod mistakes;
mod solutions;
mod stages;
mod support;
