//! Decides which system calls a confined process may make.
//!
//! There are two filters. The long filter lists what is allowed, so a call that nobody thought of
//! is refused. That matters for root, who owns the system's files even without capabilities, and
//! Landlock does not protect their modes or times. The short filter then forbids the calls that
//! only the launch needed.

use std::collections::BTreeMap;
use std::{env, io};

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// A placeholder for the process's own id, which is unknown until it exists. No real process has
/// this id.
pub(in crate::process) const OWN_PID: u32 = 0x7FFF_CA2D;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files, as far as Landlock lets a process reach them.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_close_range, SYS_dup, SYS_dup3, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs,
    SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_umask, SYS_ftruncate, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    // An incremental `rustc` locks and links its files. The short filter allows this only for
    // compilers.
    SYS_flock, SYS_linkat,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    // Threads, and a compiler's communication with the programs that it starts.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_execve,
    SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group, SYS_pipe2, SYS_socketpair, SYS_recvfrom,
    SYS_ppoll, SYS_pselect6,
    // Its own signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_setitimer, SYS_getitimer,
    // Time, random numbers, and facts about the process itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_times, SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    // The launch. The short filter limits the last two.
    SYS_landlock_restrict_self, SYS_seccomp, SYS_personality, SYS_setpgid, SYS_tgkill,
];

/// Older forms of the same calls, which newer architectures do not have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_time, SYS_getrlimit,
    SYS_arch_prctl, SYS_vfork, SYS_alarm,
];
#[cfg(not(target_arch = "x86_64"))]
const ALLOWED_HERE: &[c_long] = &[];

/// A call matches if it meets any of its rules, or if it has no rules.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// The long filter. Any other call seems not to exist, so that libraries try an older one.
pub(in crate::process) fn for_all() -> io::Result<BpfProgram> {
    let refused = SeccompAction::Errno(ENOSYS as u32);
    compile(allowed(), SeccompAction::Allow, refused)
}

/// The short filter. Only a compiler may start processes, or lock or link a file.
pub(super) fn for_one(is_compiler: bool) -> io::Result<BpfProgram> {
    let refused = SeccompAction::Errno(EPERM as u32);
    compile(taken_back(is_compiler), refused, SeccompAction::Allow)
}

fn allowed() -> Result<Rules, BackendError> {
    let plain = ALLOWED.iter().chain(ALLOWED_HERE);
    let mut rules: Rules = plain.map(|&call| (call, Vec::new())).collect();

    rules.insert(SYS_openat, opening(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(SYS_open, opening(1)?);
    // Not F_SETOWN, which would have the kernel signal another process.
    let commands = [F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC];
    rules.insert(SYS_fcntl, any_of(1, &commands.map(c_int::cast_unsigned))?);
    let requests = [FIOCLEX, FIONCLEX, FIONBIO, FIONREAD, TCGETS];
    rules.insert(SYS_ioctl, any_of(1, &requests.map(|code| code as u32))?);
    let options = [PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS, PR_SET_PDEATHSIG];
    rules.insert(SYS_prctl, any_of(0, &options.map(c_int::cast_unsigned))?);
    // Process 0 is the caller.
    rules.insert(SYS_prlimit64, any_of(0, &[0])?);
    // Every other kind of namespace needs a capability, which only a user namespace could give.
    let escapes = (CLONE_NEWUSER | CLONE_PARENT) as u64;
    rules.insert(SYS_clone, vec![rule(0, MaskedEq(escapes), 0)?]);
    Ok(rules)
}

/// Forbids `O_TRUNC` on a read-only open. Before Linux 6.2, Landlock would let that empty a file.
fn opening(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let mode = MaskedEq(O_ACCMODE as u64);
    Ok(vec![
        rule(flags, MaskedEq(O_TRUNC as u64), 0)?,
        rule(flags, mode.clone(), O_WRONLY as u32)?,
        rule(flags, mode, O_RDWR as u32)?,
    ])
}

fn taken_back(is_compiler: bool) -> Result<Rules, BackendError> {
    let mut rules = Rules::from([
        // Nothing may leave the group that we kill, or outlive us.
        (SYS_setpgid, Vec::new()),
        (SYS_prctl, any_of(0, &[PR_SET_PDEATHSIG as u32])?),
        // `abort` signals its own process with this.
        (SYS_tgkill, vec![rule(0, Ne, OWN_PID)?]),
    ]);
    if !is_compiler {
        let is_no_thread = rule(0, MaskedEq(CLONE_THREAD as u64), 0)?;
        rules.insert(SYS_clone, vec![is_no_thread]);
        rules.extend([SYS_flock, SYS_linkat].map(|call| (call, Vec::new())));
        #[cfg(target_arch = "x86_64")]
        rules.insert(SYS_vfork, Vec::new());
    }
    Ok(rules)
}

fn any_of(argument: u8, values: &[u32]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| rule(argument, Eq, value)).collect()
}

/// The kernel reads only the low 32 bits of each argument that we test.
fn rule(argument: u8, test: SeccompCmpOp, value: u32) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value.into())?;
    SeccompRule::new(vec![condition])
}

fn compile(
    rules: Result<Rules, BackendError>,
    if_matched: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<BpfProgram> {
    let program = rules.and_then(|rules| {
        let processor = env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, otherwise, if_matched, processor)?.try_into()
    });
    program.map_err(io::Error::other)
}
