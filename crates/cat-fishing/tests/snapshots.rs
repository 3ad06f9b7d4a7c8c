//! Runs the real binary on every input under `tests/` and compares it with the snapshots.

fn main() -> std::process::ExitCode {
    lab_kit::testing::main::<cat_fishing::CatFishing>(
        env!("CARGO_BIN_EXE_cat-fishing"),
        env!("CARGO_MANIFEST_DIR"),
    )
}
