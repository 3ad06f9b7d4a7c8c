//! Embeds every topic's files, and the libraries that a student's Rust may use, so that
//! `cardlab` also works without a checkout.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

/// Anything else in a topic's folder, such as an editor's backup, is left out.
const EXTENSIONS: [&str; 9] = ["args", "c", "in", "lock", "md", "py", "rs", "snap", "toml"];

const LIBRARY_PATHS: [&str; 4] = [
    "Cargo.toml",
    "Cargo.lock",
    "crates/lab-cards",
    "crates/lab-kit",
];

fn main() -> Result<(), Box<dyn Error>> {
    let xtask = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // `dist --student` names a copy of the workspace's files that has no solutions.
    println!("cargo::rerun-if-env-changed=CARDLAB_STUDENT_FILES");
    let copy = env::var_os("CARDLAB_STUDENT_FILES").map(PathBuf::from);
    let workspace = copy.as_deref().or(xtask.parent());
    let workspace = workspace.ok_or("xtask lies in the workspace")?;
    let crates = workspace.join("crates");
    // Cargo watches a folder with all that is in it, so a new file is noticed too.
    println!("cargo::rerun-if-changed={}", crates.display());

    println!("cargo::rustc-env=CARDLAB_TARGET={}", env::var("TARGET")?);

    let mut table = String::from("&[\n");
    for path in LIBRARY_PATHS {
        list_files(workspace, &workspace.join(path), &mut table)?;
    }
    for entry in fs::read_dir(&crates)? {
        let root = entry?.path();
        if root.join("course").is_dir() {
            list_files(workspace, &root, &mut table)?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?).join("files.rs");
    Ok(fs::write(out, table + "]")?)
}

fn list_files(workspace: &Path, root: &Path, table: &mut String) -> Result<(), Box<dyn Error>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && name != "target"
    };
    for entry in WalkDir::new(root)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default();
        if path.is_file() && EXTENSIONS.iter().any(|wanted| extension == *wanted) {
            let name = path
                .strip_prefix(workspace)?
                .to_string_lossy()
                .replace('\\', "/");
            writeln!(
                table,
                "({name:?}, include_bytes!({:?})),",
                path.to_string_lossy()
            )?;
        }
    }
    Ok(())
}
