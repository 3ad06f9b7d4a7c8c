//! The `shelf-stack` program.

use shelf_stack::ShelfStack;

fn main() -> std::process::ExitCode {
    lab_kit::run::<ShelfStack>(std::env::args_os())
}
