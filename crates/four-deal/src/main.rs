//! The `four-deal` program.

use four_deal::FourDeal;

fn main() -> std::process::ExitCode {
    lab_kit::run::<FourDeal>(std::env::args_os())
}
