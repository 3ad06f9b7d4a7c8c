//! Watching a process until it ends or must be stopped.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Child, Ending, Limits, Streams};

/// How often a running process is checked.
const TICK: Duration = Duration::from_millis(20);

/// If the system does not say whether a process is asleep, it counts as asleep when it gets less
/// than 1 / `SMALLEST_SHARE` of a processor.
const SMALLEST_SHARE: u32 = 20;

/// If a process is awake but has not used up its CPU time after this many times `patience`, the
/// machine is at fault: it is overloaded, or a disk is not responding.
const MOST_DELAY: u32 = 200;

/// Lets one thread stop the runs of other threads. A stopped run gives an error, not a verdict.
#[derive(Debug, Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Stops the runs that are under way, and refuses new ones until [`Interrupt::clear`].
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Allows runs again.
    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether runs are being refused.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn check(&self) -> io::Result<()> {
        if self.is_raised() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    }
}

/// What a process and those that it started have used so far, as far as the system tells.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Whether any of their threads is running, or waiting for a processor or a disk.
    pub(super) is_busy: Option<bool>,
}

impl Limits {
    /// For how long a process may be asleep.
    pub(crate) fn patience(&self) -> Duration {
        self.time.max(Duration::from_secs(1))
    }

    pub(super) fn exceeded_by(&self, usage: Usage, output_bytes: u64) -> Option<Ending> {
        if output_bytes > self.output {
            Some(Ending::OutputLimit)
        } else if usage.memory > self.memory {
            Some(Ending::MemoryLimit)
        } else {
            (usage.cpu > self.time).then_some(Ending::TimeLimit(self.time))
        }
    }
}

/// Waits until `child` has ended, or returns the limit that it has exceeded.
///
/// Time is counted in ticks, not by the clock, and a tick counts as sleep only if the process is
/// seen asleep. So neither load nor a suspended laptop changes a verdict.
pub(super) fn watch(
    child: &Child,
    streams: &Streams,
    limits: Limits,
    interrupt: &Interrupt,
) -> io::Result<Option<Ending>> {
    let (mut watched, mut asleep) = (Duration::ZERO, Duration::ZERO);
    let mut last_look = Instant::now();
    let mut usage = Usage::default();
    // The last wait is shorter, so that the process gets little more than its limit.
    while !child.has_ended_within(limits.time.saturating_sub(usage.cpu).clamp(TICK / 4, TICK))? {
        interrupt.check()?;
        usage = child.usage();
        if let Some(ending) = limits.exceeded_by(usage, streams.longest_output()?) {
            return Ok(Some(ending));
        }
        let step = last_look.elapsed().min(2 * TICK);
        last_look = Instant::now();
        watched += step;
        if usage.is_busy == Some(false) {
            asleep += step;
        }
        let is_stalled = match usage.is_busy {
            Some(_) => asleep > limits.patience(),
            None => watched > 5 * limits.patience() + SMALLEST_SHARE * usage.cpu,
        };
        if is_stalled {
            return Ok(Some(Ending::Stalled));
        }
        if watched > MOST_DELAY * limits.patience() {
            return Err(io::ErrorKind::TimedOut.into());
        }
    }
    Ok(None)
}
