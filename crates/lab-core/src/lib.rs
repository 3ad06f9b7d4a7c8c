//! What `cardlab`'s commands do. Each function takes an [`Installation`], returns data, and reports
//! its [`Progress`] through a callback. Nothing here reads a command line or prints.
//!
//! Internal to cardlab: anything here may change in any release.

pub mod class;
mod installation;
mod new_problem;
pub mod paths;
mod problems;
mod progress;
pub mod report;
mod seed;
pub mod student;

pub use installation::Installation;
pub use new_problem::new_problem;
pub use problems::ProblemSources;
pub use progress::{OnProgress, Progress};
pub use seed::secret_seed;
