//! Reads a running process's usage from Linux's `/proc`. Other systems have no such files.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use rustix::param::{clock_ticks_per_second, page_size};

use crate::process::Usage;

/// Threads take memory in the kernel, which no limit counts. Java has about twenty.
const MOST_THREADS: u64 = 256;

/// The usage of process `pid` and of those that it has started.
pub(super) fn usage(pid: &str) -> Option<Usage> {
    let stat = Stat::read(Path::new("/proc").join(pid))?;
    let ticks = stat.number(14)? + stat.number(15)? + stat.number(16)? + stat.number(17)?;
    let (threads, pages) = (stat.number(20)?, stat.number(24)?);

    let mut usage = Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory: pages * page_size() as u64,
        is_busy: None,
    };
    if threads > MOST_THREADS {
        usage.memory = u64::MAX;
        return Some(usage);
    }
    let mut is_busy = false;
    for thread in fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten() {
        is_busy |= Stat::read(thread.path()).is_some_and(|stat| stat.is_busy());
        let children = fs::read_to_string(thread.path().join("children")).ok();
        for child in children.iter().flat_map(|list| list.split_whitespace()) {
            let child = self::usage(child).unwrap_or_default();
            usage.cpu += child.cpu;
            usage.memory = usage.memory.saturating_add(child.memory);
            is_busy |= child.is_busy == Some(true);
        }
        // A kernel that lists no children may be hiding a busy one.
        if children.is_none() && threads == 1 {
            return Some(usage);
        }
    }
    usage.is_busy = Some(is_busy);
    Some(usage)
}

/// The fields of a process's or a thread's `stat` file, from the third on.
struct Stat(Vec<String>);

impl Stat {
    fn read(folder: PathBuf) -> Option<Stat> {
        // The second field is a name in brackets, which may hold any bytes.
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (_, after_name) = text.rsplit_once(')')?;
        Some(Stat(after_name.split_whitespace().map_into().collect()))
    }

    /// The field that has this `position` in proc_pid_stat(5).
    fn number(&self, position: usize) -> Option<u64> {
        self.0.get(position - 3)?.parse().ok()
    }

    /// `R` is running or ready to run, and `D` is waiting for a disk.
    fn is_busy(&self) -> bool {
        self.0.first().is_some_and(|it| it == "R" || it == "D")
    }
}
