//! The `new-topic` program.

use new_topic::NewTopic;

fn main() -> std::process::ExitCode {
    lab_kit::run::<NewTopic>(std::env::args_os())
}
