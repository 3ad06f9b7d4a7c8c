//! What each operating system needs to start a process under limits, and to end it with all
//! that it started. This is the only module in the workspace that may use `unsafe`.

#![allow(
    unsafe_code,
    reason = "std has no safe way to limit or confine a child"
)]

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub(super) mod launcher;
#[cfg(unix)]
mod proc_files;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as this_system;
#[cfg(windows)]
use windows as this_system;

pub use this_system::survive_file_size_limit;
pub(super) use this_system::{Child, shortage, signal, thread_cpu};
