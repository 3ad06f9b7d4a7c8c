//! Runs the real binary on every input under `tests/` and compares it with the snapshots.

fn main() -> std::process::ExitCode {
    lab_kit::testing::main::<shelf_stack::ShelfStack>(
        env!("CARGO_BIN_EXE_shelf-stack"),
        env!("CARGO_MANIFEST_DIR"),
    )
}
