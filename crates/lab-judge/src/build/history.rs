//! Notices a program that never ends, so that it does not cost a long wait on every tiny input.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use crate::{Ending, Run};

/// The time for a tiny input once a program seems endless. A compiled program needs about 1 ms.
pub(super) const BRIEF_TIME: Duration = Duration::from_millis(30);

/// One time-out may only mean that the program expects another input.
const TIME_OUTS_TO_SEEM_ENDLESS: usize = 2;

/// How the runs of one program have ended so far.
#[derive(Debug, Default)]
pub(crate) struct History {
    time_outs: AtomicUsize,
    has_ended: AtomicBool,
}

impl History {
    pub(super) fn add(&self, run: &Run) {
        if matches!(run.ending, Ending::TimeLimit(_)) {
            self.time_outs.fetch_add(1, Ordering::Relaxed);
        } else if run.cpu > BRIEF_TIME / 3 {
            self.note_an_ending();
        }
    }

    /// Many endless programs end at once on an input that makes no sense. So a quick run counts
    /// only if the caller knows that its input was valid.
    pub(crate) fn note_an_ending(&self) {
        self.has_ended.store(true, Ordering::Relaxed);
    }

    pub(crate) fn seems_endless(&self) -> bool {
        self.time_outs.load(Ordering::Relaxed) >= TIME_OUTS_TO_SEEM_ENDLESS
            && !self.has_ended.load(Ordering::Relaxed)
    }
}
