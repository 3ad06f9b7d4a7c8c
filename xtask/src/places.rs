//! The paths that `cardlab` uses: its own file, its cache and its repository.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use itertools::iproduct;
use lab_course::{CourseSettings, Failure};
use lab_kit::text;

use crate::Entry;

/// The workspace's root, if this is `cargo xtask` and not an installed `cardlab`.
pub(crate) fn checkout() -> Option<&'static Path> {
    // Cargo sets this variable for a program that it runs. An installed program does not get it.
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_in_checkout = env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == xtask);
    xtask.parent().filter(|_| is_in_checkout)
}

/// The workspace's root, for a `command` that works nowhere else.
pub(crate) fn checkout_for(command: &str) -> Result<&'static Path, Failure> {
    checkout().ok_or_else(|| {
        Failure::from(text!(
            "`{command}` needs cardlab's own source: in its repository, type `cargo xtask {command}` instead",
            "{command} 命令要用到 cardlab 的源程序，请在其仓库中改用 cargo xtask {command}",
        ))
    })
}

/// The executable that is running.
pub(crate) fn own_file() -> Result<PathBuf, Failure> {
    env::current_exe().map_err(|error| {
        Failure::from(text!(
            "cannot find cardlab's own file: {error}",
            "找不到 cardlab 自身的程序文件：{error}"
        ))
    })
}

/// The command that the user types to run `cardlab`.
pub(crate) fn program() -> &'static str {
    match checkout() {
        Some(_) => "cargo xtask",
        None => "cardlab",
    }
}

/// The folder for files that can be generated again.
pub(crate) fn cache() -> PathBuf {
    let chosen = env::var_os("CARDLAB_CACHE").filter(|folder| !folder.is_empty());
    let usual = || {
        let folders = etcetera::base_strategy::choose_native_strategy();
        let all_caches = folders.map_or_else(|_| env::temp_dir(), |folders| folders.cache_dir());
        all_caches.join("cardlab")
    };
    let folder = chosen.map_or_else(usual, PathBuf::from);
    std::path::absolute(&folder).unwrap_or(folder)
}

/// Wherever answers could be found: every place where `cardlab` or an exercise may be
/// installed, the checkout, and the folder that the user is working in.
pub(crate) fn with_answers(topics: &[Entry]) -> Vec<PathBuf> {
    let own = env::current_exe().unwrap_or_default();
    let mut folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.extend(own.parent().map(Path::to_owned));
    folders.extend(["/bin", "/usr/bin"].map(PathBuf::from));

    let names = topics.iter().map(|topic| topic.name).chain(["cardlab"]);
    let programs = iproduct!(&folders, names).map(|(folder, name)| folder.join(name));
    let others = [own, PathBuf::from(".")].into_iter();
    programs
        .chain(others)
        .chain(checkout().map(Path::to_owned))
        .collect()
}

/// The `course.toml` in the working folder, if there is one.
pub(crate) fn course_file_here() -> Result<Option<PathBuf>, Failure> {
    let path = PathBuf::from(CourseSettings::FILE);
    // Windows hides the `.txt` extension that Notepad adds.
    if !path.exists() && path.with_added_extension("txt").exists() {
        return Err(text!(
            "the settings were saved as course.toml.txt; rename the file to course.toml",
            "课程设置被存成了 course.toml.txt，请将其改名为 course.toml",
        )
        .into());
    }
    Ok(path.exists().then_some(path))
}
