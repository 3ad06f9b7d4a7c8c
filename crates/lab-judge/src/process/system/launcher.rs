//! Starts confined processes on Linux, at little more than the cost of any process.
//!
//! Two things would each double that cost: copying our memory map, as `fork` does, and having the
//! kernel compile a long system-call filter. So a launcher thread installs the long filter once,
//! and starts each process as `vfork` does. The process inherits the filter, and adds the other
//! restrictions.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int, c_long, c_void};
use std::os::fd::RawFd;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, ptr, thread};

use rustix::process::{Pid, chdir, getpid};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::BpfProgram;

use super::unix::{Child, take_on};
use crate::process::Limits;
use crate::process::sandbox::calls;

/// The stack that a new process uses until it calls exec.
const STACK_BYTES: usize = 256 * 1024;

/// All that a new process needs, made beforehand because it cannot allocate.
pub(in crate::process) struct Launch {
    /// The first is the executable.
    pub(in crate::process) args: Vec<CString>,
    pub(in crate::process) env: Vec<CString>,
    pub(in crate::process) folder: CString,
    pub(in crate::process) streams: [RawFd; 3],
    pub(in crate::process) limits: Limits,
    /// The Landlock rules.
    pub(in crate::process) ruleset: RawFd,
    /// The short filter, with [`calls::OWN_PID`] still to be filled in.
    pub(in crate::process) filter: BpfProgram,
}

type Launcher = (Sender<Launch>, Receiver<io::Result<Pid>>);

thread_local! {
    /// One for each thread that grades, so that none waits for another.
    static LAUNCHER: OnceCell<Launcher> = const { OnceCell::new() };
}

pub(in crate::process) fn launch(launch: Launch) -> io::Result<Child> {
    LAUNCHER.with(|launcher| {
        let (launches, results) = launcher.get_or_init(start_thread);
        launches.send(launch).map_err(io::Error::other)?;
        results.recv().map_err(io::Error::other)?.map(Child::of)
    })
}

fn start_thread() -> Launcher {
    let (launch_sender, launches) = mpsc::channel();
    let (results, result_receiver) = mpsc::channel();
    thread::spawn(move || {
        let restricted = restrict_this_thread();
        let mut stack = vec![0; STACK_BYTES / size_of::<u128>()];
        for launch in launches {
            let result = match &restricted {
                Ok(()) => start_process(launch, &mut stack),
                Err(error) => Err(io::Error::other(error.to_string())),
            };
            let _ = results.send(result);
        }
    });
    (launch_sender, result_receiver)
}

/// Drops all capabilities and installs the long filter, permanently and for this thread only.
fn restrict_this_thread() -> io::Result<()> {
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    set_capabilities(None, none)?;
    // This also sets `no_new_privs`, or root would regain its capabilities with each program.
    seccompiler::apply_filter(&calls::for_all()?).map_err(io::Error::other)
}

/// What the launcher and the new process share.
struct Shared {
    launch: Launch,
    args: Vec<*const c_char>,
    env: Vec<*const c_char>,
    error: Option<io::Error>,
}

fn start_process(launch: Launch, stack: &mut [u128]) -> io::Result<Pid> {
    let pointers = |strings: &[CString]| {
        let pointers = strings.iter().map(|string| string.as_ptr());
        pointers.chain([ptr::null()]).collect()
    };
    let mut shared = Shared {
        args: pointers(&launch.args),
        env: pointers(&launch.env),
        launch,
        error: None,
    };
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    let top = stack.as_mut_ptr_range().end;
    // SAFETY: `CLONE_VFORK` suspends this thread until the child has called exec or ended, so
    // `stack` and `shared` outlive their use, and nobody else uses them meanwhile.
    let pid = unsafe { libc::clone(in_child, top.cast(), flags, (&raw mut shared).cast()) };
    checked(pid.into())?;
    let pid = Pid::from_raw(pid).expect("clone gives the parent a positive number");
    match shared.error {
        None => Ok(pid),
        Some(error) => Child::of(pid).end().and(Err(error)),
    }
}

extern "C" fn in_child(shared: *mut c_void) -> c_int {
    // SAFETY: this is the pointer from `start_process`, whose thread is suspended.
    let shared = unsafe { &mut *shared.cast::<Shared>() };
    let Err(error) = become_program(shared);
    shared.error = Some(error);
    libc::EXIT_FAILURE
}

/// Runs in the new process, which shares our memory and so may only make system calls. Returns only
/// if a call fails.
fn become_program(
    Shared {
        launch, args, env, ..
    }: &mut Shared,
) -> io::Result<Infallible> {
    take_on(launch.limits)?;
    chdir(launch.folder.as_c_str())?;
    for instruction in &mut launch.filter {
        if instruction.k == calls::OWN_PID {
            instruction.k = getpid().as_raw_pid().cast_unsigned();
        }
    }
    // SAFETY: the descriptors stay open until the launch returns, and both arrays end in a null
    // pointer and point into strings that `launch` owns.
    unsafe {
        for (number, stream) in (0..).zip(launch.streams) {
            checked(libc::dup2(stream, number).into())?;
        }
        // Whoever started us may have left descriptors open.
        let close_on_exec = libc::CLOSE_RANGE_CLOEXEC;
        checked(libc::syscall(
            libc::SYS_close_range,
            3,
            c_int::MAX,
            close_on_exec,
        ))?;
        // Turn off address randomisation, so that a program with a bad pointer gets the same mark
        // each time. Containers may refuse this, which is harmless.
        libc::personality(libc::ADDR_NO_RANDOMIZE as _);
        checked(libc::syscall(
            libc::SYS_landlock_restrict_self,
            launch.ruleset,
            0,
        ))?;
        seccompiler::apply_filter(&launch.filter).map_err(|_| io::Error::last_os_error())?;
        libc::execve(args[0], args.as_ptr(), env.as_ptr());
    }
    Err(io::Error::last_os_error())
}

fn checked(result: c_long) -> io::Result<()> {
    match result {
        0.. => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
