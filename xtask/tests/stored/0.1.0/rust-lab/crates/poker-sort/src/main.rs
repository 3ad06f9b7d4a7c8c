//! The `poker-sort` program.

fn main() -> std::process::ExitCode {
    lab_kit::run::<poker_sort::PokerSort>(std::env::args_os())
}
