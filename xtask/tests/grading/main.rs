//! Grading, from each topic's stages and catalogue to the `check` command.

#[cfg(target_os = "linux")]
mod browser;
mod catalogue;
#[cfg(target_os = "linux")]
#[path = "../chromium/mod.rs"]
mod chromium;
mod class;
mod command;
mod diagnosis;
mod edition;
mod fairness;
mod finding;
mod findings;
mod folders;
mod guides;
mod marking;
mod mistakes;
mod offline;
mod protocols;
mod solutions;
mod stages;
mod starters;
mod stored;
mod structures;
mod student;
mod support;
mod watch;
