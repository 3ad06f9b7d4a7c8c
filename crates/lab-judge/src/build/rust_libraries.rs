//! Our own libraries, built once for all the Rust programs that use them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use lab_course::Failure;
use lab_kit::text;

use super::job::write;
use super::toolchain::Tool;
use super::{BuildSettings, cannot_prepare, vendor};
use crate::folder::entries_starting;
use crate::{Limits, Program};

/// This file exists once the build has succeeded.
const DONE: &str = "done";

/// The limits are generous: this is our own code, and a first build may have to download crates.
pub(super) const LIMITS: Limits = Limits {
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

    pub(super) fn are_built(settings: &BuildSettings, rustc: &Tool) -> bool {
        root(settings, rustc).join(DONE).exists()
    }

    /// Builds them, unless the cache has them.
    pub(super) fn get(settings: &BuildSettings, rustc: &Tool) -> Result<Libraries, Failure> {
        let root = root(settings, rustc);
        let in_cache = |failure: Failure| failure.in_file(&root.display().to_string());
        // Another `cardlab` may be building them now.
        let lock = fs::create_dir_all(&root)
            .and_then(|()| File::create(root.join("lock")))
            .and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(cannot_prepare).map_err(in_cache)?;
        if !Libraries::are_built(settings, rustc) {
            build(settings, rustc, &root)?;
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

/// The cache folder for exactly these sources and this compiler, so that it is never out of date.
fn root(settings: &BuildSettings, rustc: &Tool) -> PathBuf {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(rustc.version.as_bytes());
    for (path, bytes) in settings.workspace {
        if lab_course::is_of_the_libraries(path) {
            checksum.update(bytes);
        }
    }
    settings
        .cache
        .join(format!("rust-{:08x}", checksum.finalize()))
}

/// Writes the workspace that a student has, with no exercise in it. Returns its lock file.
fn unpack(settings: &BuildSettings, root: &Path) -> Result<String, Failure> {
    let mut lock = String::new();
    for mut file in lab_course::uncut_rust_workspace(settings.workspace)? {
        match file.path.as_str() {
            "Cargo.toml" => file.text = file.text.replace("crates/*", "lib/*"),
            "Cargo.lock" => lock.clone_from(&file.text),
            _ => {}
        }
        write(&root.join(file.path), file.text.as_bytes())?;
    }
    Ok(lock)
}

fn build(settings: &BuildSettings, rustc: &Tool, root: &Path) -> Result<(), Failure> {
    let cargo = cargo(rustc, root)
        .args(["build", "--quiet", "--target-dir", "target"])
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "1")
        .env("CARGO_INCREMENTAL", "0");
    let offline = ["--offline".to_owned()];
    let is_built_offline =
        || Ok::<_, Failure>(cargo.run(&offline, &[], LIMITS)?.ending.is_success());

    // Whoever built cardlab here has the downloads already, and may have no network now.
    vendor::uninstall(root).map_err(cannot_prepare)?;
    let lock = unpack(settings, root)?;
    if is_built_offline()? {
        return Ok(());
    }
    if let Some(folder) = &settings.student_folder {
        let archives = vendor::genuine_archives(folder, &lock);
        if vendor::install(&archives, root).is_ok() && is_built_offline()? {
            return Ok(());
        }
        vendor::uninstall(root).map_err(cannot_prepare)?;
    }
    let run = cargo.run(&[], &[], LIMITS)?;
    if run.ending.is_success() {
        return Ok(());
    }
    let messages = run.stderr;
    Err(Failure::from(text!(
        "cannot build the libraries that Rust programs use; the first build needs a network, or a folder from `cardlab start --offline`:\n{messages}",
        "无法编译 Rust 程序所用的库；首次编译需要联网，或使用由 cardlab start --offline 生成的文件夹：\n{messages}",
    )))
}

/// The Cargo that belongs to `rustc`, with `root` as its working folder.
pub(super) fn cargo(rustc: &Tool, root: &Path) -> Program {
    Program::new(rustc.sibling("cargo"))
        .env("RUSTC", &rustc.path)
        .within(root.to_owned(), None)
}
