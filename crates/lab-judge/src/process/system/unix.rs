//! Processes on Unix: resource limits, and a process group that is ended as a whole.

use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Rlimit, WaitId, WaitIdOptions};
use rustix::time::{ClockId, clock_gettime};

use super::proc_files;
use crate::process::{Allowance, Limits, RESERVED_PER_USED, Signal, Usage};

/// Room for a large local array. It is under the memory limit, so endless recursion is a crash.
const STACK_BYTES: u64 = 64 << 20;
const MOST_OPEN_FILES: u64 = 1024;

/// The leader of a process group.
pub(in crate::process) struct Child {
    pid: Pid,
    /// A pidfd, which becomes readable when the process ends. Only Linux has it.
    ending: Option<OwnedFd>,
}

impl Child {
    pub(in crate::process) fn spawn(mut command: Command, limits: Limits) -> io::Result<Child> {
        // SAFETY: `take_on` makes only system calls, as code between fork and exec must.
        unsafe { command.pre_exec(move || take_on(limits)) };
        Ok(Child::of(Pid::from_child(&command.spawn()?)))
    }

    pub(super) fn of(pid: Pid) -> Child {
        let ending = cfg_select! {
            target_os = "linux" => process::pidfd_open(pid, process::PidfdFlags::empty()).ok(),
            _ => None,
        };
        Child { pid, ending }
    }

    /// Does not reap the process, so that its id cannot be reused before `end`.
    pub(in crate::process) fn has_ended_within(&self, time: Duration) -> io::Result<bool> {
        if let Some(ending) = &self.ending {
            let time = Timespec::try_from(time).map_err(io::Error::other)?;
            let mut watched = [PollFd::new(ending, PollFlags::IN)];
            return Ok(retry_on_intr(|| poll(&mut watched, Some(&time)))? > 0);
        }
        let started = Instant::now();
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while started.elapsed() < time {
            if process::waitid(WaitId::Pid(self.pid), options)?.is_some() {
                return Ok(true);
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(false)
    }

    pub(in crate::process) fn usage(&self) -> Usage {
        let mut usage = proc_files::usage(&self.pid.to_string()).unwrap_or_default();
        // Those files count in hundredths of a second, which is too coarse for a short limit.
        usage.cpu = usage.cpu.max(exact_cpu(self.pid).unwrap_or_default());
        usage
    }

    /// Kills whatever is left of the group, and returns the leader's status and final usage.
    pub(in crate::process) fn end(self) -> io::Result<(ExitStatus, Usage)> {
        // These fail only if there is nothing left to kill. The leader may have left its group.
        let _ = process::kill_process_group(self.pid, process::Signal::KILL);
        let _ = process::kill_process(self.pid, process::Signal::KILL);

        let (mut status, mut child, mut own) = (0, blank_rusage(), blank_rusage());
        // SAFETY: both pointers lead to values of the right type.
        while unsafe { libc::wait4(self.pid.as_raw_pid(), &mut status, 0, &mut child) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        // SAFETY: the pointer leads to a value of the right type.
        unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut own) };

        // A child inherits our peak memory, so only a higher peak is the child's own.
        let peak = Some(child.ru_maxrss).filter(|&peak| peak > own.ru_maxrss);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        let usage = Usage {
            cpu: duration(child.ru_utime) + duration(child.ru_stime),
            is_busy: None,
            memory: peak.unwrap_or(0) as u64 * unit,
        };
        Ok((ExitStatus::from_raw(status), usage))
    }
}

/// The CPU time of a process, without that of its children.
#[cfg(target_os = "linux")]
fn exact_cpu(pid: Pid) -> Option<Duration> {
    // SAFETY: a `timespec` holds only integers, and each pointer leads to a value of the right type.
    let time = unsafe {
        let (mut clock, mut time) = (0, mem::zeroed::<libc::timespec>());
        let is_read = libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then_some(time)?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
fn exact_cpu(_: Pid) -> Option<Duration> {
    None
}

/// A new process calls this to limit itself before exec. It must not allocate.
pub(super) fn take_on(limits: Limits) -> io::Result<()> {
    process::setpgid(None, None)?;
    // The CPU limit is a backstop for when the watcher cannot see the process, or has died. Linux
    // counts this time by sampling, which can run well ahead of the watcher's figure, so on Linux
    // the backstop must be far above the real limit.
    let margin = if cfg!(target_os = "linux") { 3 } else { 1 };
    set_limit(Resource::Cpu, margin * limits.time.as_secs() + margin)?;
    set_limit(Resource::Fsize, limits.output + 1)?;
    set_limit(Resource::Nofile, MOST_OPEN_FILES)?;
    // On Linux a core limit of 1, unlike 0, also prevents a crash reporter from starting.
    set_limit(Resource::Core, 1)?;
    if cfg!(target_os = "linux") {
        set_limit(Resource::Stack, STACK_BYTES)?;
        set_limit(Resource::Data, RESERVED_PER_USED * limits.memory)?;
    }
    // The process has its own group, so it would not get the Ctrl-C that ends us.
    #[cfg(target_os = "linux")]
    process::set_parent_process_death_signal(Some(process::Signal::KILL))?;
    Ok(())
}

/// How much the system allows, if that is less than `limits` promise.
pub(in crate::process) fn shortage(allowance: Allowance, limits: Limits) -> Option<u64> {
    let most = |resource| process::getrlimit(resource).maximum;
    let (allowed, promised) = match allowance {
        Allowance::FileSize => (most(Resource::Fsize), limits.output + 1),
        Allowance::Time => (most(Resource::Cpu), limits.time.as_secs() + 1),
        // Other systems are promised only their own stack and memory.
        _ if !cfg!(target_os = "linux") => return None,
        Allowance::Stack => (most(Resource::Stack), STACK_BYTES),
        Allowance::Memory => {
            let both = [
                most(Resource::Data),
                process::getrlimit(Resource::As).current,
            ];
            let least = both.into_iter().flatten().min();
            (least, RESERVED_PER_USED * limits.memory)
        }
    };
    allowed.filter(|&allowed| allowed < promised)
}

pub(in crate::process) fn signal(status: ExitStatus) -> Option<Signal> {
    use libc::{SIGBUS, SIGHUP, SIGINT, SIGKILL, SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ};
    match status.signal()? {
        SIGHUP | SIGINT | SIGKILL | SIGTERM | SIGXCPU => Some(Signal::Stop),
        SIGXFSZ => Some(Signal::FileTooLarge),
        SIGBUS | SIGSEGV => Some(Signal::BadAddress),
        _ => None,
    }
}

/// The CPU time that the calling thread has used.
pub(in crate::process) fn thread_cpu() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// Makes a write beyond `ulimit -f` an error that can be reported. By default it ends the process.
pub fn survive_file_size_limit() {
    // Not `SIG_IGN`, which the programs that we start would inherit.
    extern "C" fn do_nothing(_: libc::c_int) {}
    // SAFETY: a handler that does nothing may run at any moment.
    unsafe { libc::signal(libc::SIGXFSZ, do_nothing as *const () as libc::sighandler_t) };
}

fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let allowed = process::getrlimit(resource).maximum;
    let limit = Some(allowed.map_or(wanted, |allowed| allowed.min(wanted)));
    let both = Rlimit {
        current: limit,
        maximum: limit,
    };
    Ok(process::setrlimit(resource, both)?)
}

fn blank_rusage() -> libc::rusage {
    // SAFETY: the type holds only integers.
    unsafe { mem::zeroed() }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
