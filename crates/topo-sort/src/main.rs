//! The `topo-sort` program.

use topo_sort::TopoSort;

fn main() -> std::process::ExitCode {
    lab_kit::run::<TopoSort>(std::env::args_os())
}
