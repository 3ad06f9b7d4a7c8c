//! Runs the real binary on every input under `tests/` and compares it with the snapshots.

fn main() -> std::process::ExitCode {
    lab_kit::testing::main::<topo_sort::TopoSort>(
        env!("CARGO_BIN_EXE_topo-sort"),
        env!("CARGO_MANIFEST_DIR"),
    )
}
