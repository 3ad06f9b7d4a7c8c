//! What Linux's `/proc` tells of a running process. Other systems have no such files.

use std::fs;
use std::time::Duration;

use itertools::Itertools;
use rustix::param::{clock_ticks_per_second, page_size};

use crate::process::Usage;

/// Threads take memory in the kernel, which no limit counts. Java has about twenty.
const MOST_THREADS: u64 = 256;

/// The usage of process `pid` and of those that it has started.
pub(super) fn usage(pid: &str) -> Option<Usage> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // The second field is a name in brackets, which may hold anything.
    let (_, after_name) = stat.rsplit_once(')')?;
    let fields = after_name.split_whitespace().collect_vec();
    // These are the numbers that proc_pid_stat(5) gives the fields.
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
    let (threads, pages) = (field(20)?, field(24)?);

    let mut usage = Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        queued: None,
        memory: pages * page_size() as u64,
    };
    if threads > MOST_THREADS {
        usage.memory = u64::MAX;
        return Some(usage);
    }
    for thread in fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten() {
        let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        let queued = read("schedstat").split(' ').nth(1).map(str::parse);
        if let Some(Ok(nanoseconds)) = queued {
            *usage.queued.get_or_insert_default() += Duration::from_nanos(nanoseconds);
        }
        for child in read("children").split_whitespace().filter_map(self::usage) {
            usage.cpu += child.cpu;
            usage.queued = usage.queued.zip(child.queued).map(|(own, its)| own + its);
            usage.memory = usage.memory.saturating_add(child.memory);
        }
    }
    Some(usage)
}
