//! For a topic that has commands of its own, and for `cardlab`: the parts of a command line.

use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Lang;

pub use clap::{Arg, ArgMatches, Command};

pub use crate::arguments::{BAD_USAGE, command, number_option, option, parse, program, switch};
pub use crate::json::{JsonObject, json, write_each};
pub use crate::print::{complain, print, print_in_colour, say};

/// A command that only one topic has.
#[derive(Debug, Clone, Copy)]
pub struct OwnCommand {
    /// The name that `command` gives it.
    pub name: &'static str,
    /// Its options and its help.
    pub command: fn(Lang) -> Command,
    /// Runs the command.
    pub run: fn(Lang, &ArgMatches) -> ExitCode,
}

/// Returns a progress bar, laid out by indicatif's `template`. It is drawn only in a terminal.
pub fn progress_bar(steps: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    // A Chinese console draws block characters twice as wide as it should.
    let bar = ProgressBar::new(steps).with_style(style.progress_chars("=> "));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
