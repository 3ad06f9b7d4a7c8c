//! What a student does: start a folder, check it, ask for hints, reset a file, record a run,
//! and pack it.

mod check;
mod folder;
mod handout;
mod hint;
mod next;
mod pack;
mod readiness;
pub(crate) mod record;
mod replay;
mod reports;
mod reset;
mod start;
mod work;

pub use check::Check;
pub use folder::StudentFolder;
pub use handout::HandedOut;
pub use hint::Hint;
pub use next::{NextStep, current, entered};
pub use pack::Package;
pub use record::{Recorded, Recorder};
pub use replay::Replay;
pub use reset::{Restored, reset};
pub use start::{StartRequest, Started, StartedTopic, Vendored, start, vendor};
pub use work::{FoundWork, TopicWork, find_work};
