//! Confinement on Linux. Landlock decides which files a process may access, and seccomp which
//! system calls it may make. `docs/check.md` says what that promises.

pub(super) mod calls;
mod files;

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use itertools::Itertools;
use seccompiler::BpfProgram;

use super::system::launcher::{Launch, launch};
use super::{Access, Child, Limits, Program, Streams};

/// Whether this system can confine a process.
pub fn can_confine() -> bool {
    files::is_supported() && calls::for_all().is_ok()
}

/// The confinement rules for one program, reused for all its runs.
#[derive(Debug)]
pub(crate) struct Sandbox {
    ruleset: OwnedFd,
    filter: BpfProgram,
}

impl Sandbox {
    pub(crate) fn new(access: &Access) -> io::Result<Sandbox> {
        Ok(Sandbox {
            ruleset: files::ruleset(access)?,
            filter: calls::for_one(access.is_compiler)?,
        })
    }

    pub(super) fn spawn(
        &self,
        program: &Program,
        args: &[String],
        streams: &Streams,
        limits: Limits,
    ) -> io::Result<Child> {
        let c_string = |text: &OsStr| CString::new(text.as_bytes());
        let all_args = [program.path.as_os_str()]
            .into_iter()
            .chain(program.args.iter().map(OsStr::new))
            .chain(args.iter().map(OsStr::new));
        let env = (program.env.iter())
            .map(|(name, value)| CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()));
        let folder = program.folder.as_ref().expect("it came with the sandbox");
        launch(Launch {
            args: all_args.map(c_string).try_collect()?,
            env: env.collect::<Result<_, _>>()?,
            folder: c_string(folder.as_os_str())?,
            streams: streams.files().map(AsRawFd::as_raw_fd),
            limits,
            ruleset: self.ruleset.as_raw_fd(),
            filter: self.filter.clone(),
        })
    }
}
