//! Runs the real binary on every input under `tests/` and compares it with the snapshots.

fn main() -> std::process::ExitCode {
    lab_kit::testing::main::<new_topic::NewTopic>(
        env!("CARGO_BIN_EXE_new-topic"),
        env!("CARGO_MANIFEST_DIR"),
    )
}
