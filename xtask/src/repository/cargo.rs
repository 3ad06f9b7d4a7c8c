//! Runs Cargo to build optimised programs in the checkout.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

/// What Cargo has made.
pub(crate) struct Built {
    pub(crate) programs: Vec<PathBuf>,
    /// The folder of each third-party crate that the programs use.
    pub(crate) libraries: Vec<PathBuf>,
}

/// A line that Cargo prints for each crate.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    executable: Option<PathBuf>,
}

/// The command that builds the programs of these `packages`.
pub(crate) fn release_build<'a>(
    root: &Path,
    packages: impl IntoIterator<Item = &'a str>,
) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).stderr(Stdio::inherit());
    cargo.args(["build", "--release", "--locked", "--bins"]);
    cargo.args(["--message-format", "json-render-diagnostics"]);
    for package in packages {
        cargo.args(["--package", package]);
    }
    cargo
}

/// Runs a [`release_build`]. `None` if it fails, and then Cargo has said why.
pub(crate) fn run(mut cargo: Command) -> Option<Built> {
    let output = cargo.output().ok().filter(|it| it.status.success())?;
    let lines = output.stdout.split(|&byte| byte == b'\n');
    let (mut programs, mut libraries) = (Vec::new(), Vec::new());
    for artifact in lines.flat_map(serde_json::from_slice::<Artifact>) {
        programs.extend(artifact.executable);
        if !artifact.package_id.starts_with("path+") {
            libraries.push(artifact.manifest_path.with_file_name(""));
        }
    }
    Some(Built {
        programs,
        libraries,
    })
}
