//! The quick tests of `export`. The scripts in `.ci/release` take the time to prove more.

mod command;
mod folder;
mod formats;
mod gradescope;
mod own_problems;
#[expect(dead_code, reason = "the tests of grading use the rest")]
#[path = "../grading/support.rs"]
mod support;
mod validators;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use lab_course::disk::with_slashes;
use lab_kit::testing::is_skipped;
use walkdir::WalkDir;

use support::{CARDLAB, TestDir};

/// In English, unless `args` say otherwise.
fn export(test_dir: &TestDir, args: &str) -> Assert {
    let mut command = test_dir.command(CARDLAB);
    command.arg("export").args(args.split(' '));
    if !args.contains("--lang") {
        command.args(["--lang", "en"]);
    }
    command.assert()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

/// Every file below `folder`, by its path from there.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let read = |entry: walkdir::DirEntry| {
        let name = with_slashes(entry.path().strip_prefix(folder).ok()?);
        Some((name, fs::read(entry.path()).ok()?))
    };
    entries.filter_map(read).collect()
}

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn lacks_python() -> bool {
    is_skipped("python3", which::which("python3").is_ok())
}
