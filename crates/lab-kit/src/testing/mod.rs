//! The tests that every exercise gets for free.

mod dialogues;
mod properties;
mod snapshots;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use libtest_mimic::Arguments;
use proptest::test_runner::{Config, RngSeed};

use crate::Topic;

/// Ends an endless program, so that the tests after it still run.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The `main` of a topic's `tests/snapshots.rs`: one test for each snapshot, so that a failure
/// hides no other, and the properties that hold for every topic.
pub fn main<T: Topic + 'static>(binary: &'static str, crate_root: &'static str) -> ExitCode {
    let mut arguments = Arguments::from_args();
    // This harness does not capture output, so parallel failures would mix their diffs.
    arguments.test_threads.get_or_insert(1);
    let mut trials = snapshots::trials::<T>(Path::new(binary), Path::new(crate_root));
    trials.extend(properties::trials::<T>(Path::new(binary)));
    trials.extend(dialogues::trials(Path::new(binary), Path::new(crate_root)));
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// Settings for a property test that tries the same inputs on every run.
pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(52),
        failure_persistence: None,
        ..Config::default()
    }
}
