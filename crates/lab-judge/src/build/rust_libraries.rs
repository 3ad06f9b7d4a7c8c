//! Our own libraries, built once for all the Rust programs that use them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use lab_kit::cli::Failure;
use lab_kit::text;

use super::toolchain::Tool;
use super::workshop::write;
use super::{Settings, cannot_prepare};
use crate::folder::entries_starting;
use crate::{Limits, Program};

const CRATES: [&str; 2] = ["crates/lab-cards", "crates/lab-kit"];

/// Is there once the build has succeeded.
const DONE: &str = "done";

/// This is our own code, and a first build may have to download.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(600),
    memory: 8 << 30,
    output: 1 << 30,
};

#[derive(Debug)]
pub(super) struct Libraries {
    folder: PathBuf,
    files: Vec<(&'static str, PathBuf)>,
}

impl Libraries {
    /// The crates that a student's program may use.
    pub(super) const NAMES: [&str; 4] = ["lab_cards", "lab_kit", "itertools", "rand"];

    pub(super) fn are_built(settings: &Settings, rustc: &Tool) -> bool {
        root(settings, rustc).join(DONE).exists()
    }

    /// Builds them, unless the cache has them.
    pub(super) fn get(settings: &Settings, rustc: &Tool) -> Result<Libraries, Failure> {
        let root = root(settings, rustc);
        let in_cache = |failure: Failure| failure.in_file(&root.display().to_string());
        // Another `cardlab` may be building them now.
        let lock = fs::create_dir_all(&root)
            .and_then(|()| File::create(root.join("lock")))
            .and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(cannot_prepare).map_err(in_cache)?;
        if !Libraries::are_built(settings, rustc) {
            unpack(settings, &root)?;
            build(rustc, &root)?;
            write(&root.join(DONE), b"")?;
        }

        let folder = root.join("target").join("debug").join("deps");
        let find = |name| {
            let mut files = entries_starting(&folder, &format!("lib{name}-")).into_iter();
            let path = files.find(|path| path.extension().is_some_and(|end| end == "rlib"));
            path.map(|path| (name, path)).ok_or_else(|| {
                in_cache(Failure::from(text!(
                    "{name} is missing; delete this folder, and it will be built again",
                    "缺少 {name}；请删除此文件夹，下次运行时会重新编译",
                )))
            })
        };
        let files = Libraries::NAMES
            .into_iter()
            .map(find)
            .collect::<Result<_, _>>()?;
        Ok(Libraries { folder, files })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// What `rustc` needs in order to use them.
    pub(super) fn args(&self) -> Vec<String> {
        let mut args = vec![format!("-Ldependency={}", self.folder.display())];
        for (name, path) in &self.files {
            args.push(format!("--extern={name}={}", path.display()));
        }
        args
    }
}

fn sources(settings: &Settings) -> impl Iterator<Item = &(&str, &[u8])> {
    let is_needed =
        |path: &str| path.starts_with("Cargo.") || CRATES.iter().any(|root| path.starts_with(root));
    settings
        .workspace
        .iter()
        .filter(move |(path, _)| is_needed(path))
}

/// A folder for just these sources and this compiler, so that none is ever out of date.
fn root(settings: &Settings, rustc: &Tool) -> PathBuf {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(rustc.version.as_bytes());
    sources(settings).for_each(|(_, bytes)| checksum.update(bytes));
    settings
        .cache
        .join(format!("rust-{:08x}", checksum.finalize()))
}

fn unpack(settings: &Settings, root: &Path) -> Result<(), Failure> {
    for &(path, bytes) in sources(settings) {
        if path == "Cargo.toml" {
            let mut manifest: toml::Table = toml::from_slice(bytes).map_err(cannot_prepare)?;
            manifest.remove("profile");
            manifest["workspace"]["members"] = CRATES.to_vec().into();
            write(&root.join(path), manifest.to_string().as_bytes())?;
        } else {
            write(&root.join(path), bytes)?;
        }
    }
    Ok(())
}

fn build(rustc: &Tool, root: &Path) -> Result<(), Failure> {
    let cargo = Program::new(rustc.sibling("cargo"))
        .args([
            "build",
            "--quiet",
            "--package",
            "lab-kit",
            "--target-dir",
            "target",
        ])
        .env("RUSTC", &rustc.path)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "1")
        .env("CARGO_INCREMENTAL", "0")
        .within(root.to_owned(), None);
    // Whoever built cardlab here has the downloads already, and may have no network now.
    let mut messages = String::new();
    for args in [vec!["--offline".to_owned()], vec![]] {
        let run = cargo.run(&args, &[], LIMITS)?;
        if run.ending.is_success() {
            return Ok(());
        }
        messages = run.stderr;
    }
    Err(Failure::from(text!(
        "cannot build the libraries that Rust programs use; the first build may need a network:\n{messages}",
        "无法编译 Rust 程序所用的库；首次编译可能需要联网：\n{messages}",
    )))
}
