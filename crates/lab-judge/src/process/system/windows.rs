//! Processes on Windows: a job object, which limits, counts and ends them together.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{self, Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, GetCurrentThread, GetThreadTimes, WaitForSingleObject,
};

use crate::process::{Allowance, Limits, RESERVED_PER_USED, Signal, Usage};

// std does not give out the handle of the first thread, which `ResumeThread` would need.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A process, and the job that holds it and all that it starts.
pub(in crate::process) struct Child {
    process: process::Child,
    job: OwnedHandle,
}

impl Child {
    pub(in crate::process) fn spawn(mut command: Command, limits: Limits) -> io::Result<Child> {
        let job = new_job(limits)?;
        // Suspended, so that it can start nothing before it is in the job.
        let mut process = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle()) != 0
                && NtResumeProcess(process.as_raw_handle()) >= 0
        };
        if let Err(error) = checked(is_running.into()) {
            process.kill()?;
            return Err(error);
        }
        Ok(Child { process, job })
    }

    pub(in crate::process) fn has_ended_within(&self, time: Duration) -> io::Result<bool> {
        // SAFETY: the handle is open.
        match unsafe { WaitForSingleObject(self.process.as_raw_handle(), time.as_millis() as u32) }
        {
            WAIT_OBJECT_0 => Ok(true),
            WAIT_TIMEOUT => Ok(false),
            _ => Err(io::Error::last_os_error()),
        }
    }

    pub(in crate::process) fn usage(&self) -> Usage {
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handles are open, and each pointer comes with the size of what it leads
        // to. A call that fails leaves its zeros, and the backstop still holds.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut times).cast(),
                size_of_val(&times) as u32,
                ptr::null_mut(),
            );
            let size = size_of_val(&memory) as u32;
            K32GetProcessMemoryInfo(self.process.as_raw_handle(), &mut memory, size);
        }
        Usage {
            cpu: Duration::from_nanos(100 * (times.TotalUserTime + times.TotalKernelTime) as u64),
            is_busy: None,
            memory: memory.PeakWorkingSetSize as u64,
        }
    }

    /// Kills whatever is left in the job, and gives the first process's status and the usage.
    pub(in crate::process) fn end(mut self) -> io::Result<(ExitStatus, Usage)> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        Ok((self.process.wait()?, self.usage()))
    }
}

/// Windows has no `ulimit`.
pub(in crate::process) fn shortage(_: Allowance, _: Limits) -> Option<u64> {
    None
}

pub(in crate::process) fn signal(_: ExitStatus) -> Option<Signal> {
    None
}

/// The CPU time that the calling thread has used.
pub(in crate::process) fn thread_cpu() -> Duration {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: each pointer leads to a value of the right type. A call that fails leaves zeros.
    unsafe {
        GetThreadTimes(
            GetCurrentThread(),
            &mut start,
            &mut end,
            &mut kernel,
            &mut user,
        )
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// Only Unix has a limit on the size of a file.
pub fn survive_file_size_limit() {}

fn new_job(limits: Limits) -> io::Result<OwnedHandle> {
    // SAFETY: null pointers ask for the defaults, and the result is a new handle or null.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;

    let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The processes end when we do, and a crash opens no window that waits for a click.
    rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_JOB_MEMORY;
    rules.JobMemoryLimit = usize::try_from(RESERVED_PER_USED * limits.memory).unwrap_or(usize::MAX);
    // SAFETY: the handle is open, and the pointer comes with the size of what it leads to.
    checked(unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const rules).cast(),
            size_of_val(&rules) as u32,
        )
    })?;
    Ok(job)
}

fn checked(has_succeeded: i32) -> io::Result<()> {
    match has_succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
