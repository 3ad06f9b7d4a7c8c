//! Measures the time that a task has used, in this thread and in the processes that it ran.

use std::cell::Cell;
use std::time::Duration;

use super::{Run, system};

thread_local! {
    static ON_RUNS: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The CPU time of this thread so far, and of every process that it has run. Unlike wall-clock
/// time, this does not grow with the machine's load.
pub(crate) fn time_spent() -> Duration {
    system::thread_cpu() + ON_RUNS.get()
}

pub(super) fn count(run: &Run) {
    // A run that we stopped may have been asleep, so count its wall-clock time.
    let cost = run.ending.status().map_or(run.elapsed, |_| run.cpu);
    ON_RUNS.set(ON_RUNS.get() + cost);
}
