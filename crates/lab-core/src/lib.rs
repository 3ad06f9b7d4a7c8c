//! What `cardlab`'s commands do. Each function takes an [`Installation`], returns data, and reports
//! its [`Progress`] through a callback. Nothing here reads a command line or prints.
//!
//! Internal to cardlab: anything here may change in any release.

pub mod class;
mod installation;
pub mod paths;
mod progress;
pub mod report;
mod seed;
pub mod student;

pub use installation::Installation;
pub use progress::{OnProgress, Progress};
pub use seed::secret_seed;
