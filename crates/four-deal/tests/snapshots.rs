//! Runs the real binary on every input under `tests/` and compares it with the snapshots.

fn main() -> std::process::ExitCode {
    lab_kit::testing::main::<four_deal::FourDeal>(
        env!("CARGO_BIN_EXE_four-deal"),
        env!("CARGO_MANIFEST_DIR"),
    )
}
