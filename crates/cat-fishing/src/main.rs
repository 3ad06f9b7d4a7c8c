//! The `cat-fishing` program.

use cat_fishing::CatFishing;

fn main() -> std::process::ExitCode {
    lab_kit::run::<CatFishing>(std::env::args_os())
}
