//! What these tests share.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use itertools::Itertools;
use lab_kit::testing::is_skipped;
use tempfile::TempDir;

/// A grey picture of 2 by 1 pixels.
pub(crate) const PNG: &[u8] = b"\x89PNG\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\
    IHDR\x00\x00\x00\x02\x00\x00\x00\x01\x08\x00\x00\x00\x00\xD1I\x20V\x00\x00\x00\x0B\
    IDAT\x78\x9C\x63\x68\x68\x00\x00\x01\x83\x01\x01\x18\x35\x22\x15\x00\x00\x00\x00IEND\xAEB\x60\x82";

/// An installed `cardlab` in `folder`.
pub(crate) fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardlab"));
    command
        .env_remove("CARGO_MANIFEST_DIR")
        .env("NO_COLOR", "1")
        .env("CARDLAB_FINDINGS", "off")
        .env(
            "CARDLAB_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        )
        .current_dir(folder)
        .args(args.split_whitespace());
    command
}

pub(crate) fn cardlab(folder: &Path, args: &str) -> Assert {
    command(folder, args).assert()
}

pub(crate) fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).expect("the file was written")
}

/// But for hidden files.
pub(crate) fn names_in(folder: &Path) -> String {
    let entries = fs::read_dir(folder).expect("the folder exists").flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    names
        .filter(|name| !name.starts_with('.'))
        .sorted()
        .join(" ")
}

pub(crate) fn stderr(run: &Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

pub(crate) fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) {
    fs::write(folder.join(name), contents).expect("a file can be written");
}

pub(crate) fn lacks(programs: &[&str]) -> bool {
    let is_lacking = |program: &&str| is_skipped(program, which::which(program).is_ok());
    programs.iter().any(is_lacking)
}

/// The folder of a fictional student, whose ring is our C solution with these changes.
pub(crate) fn student(id: &str, changes: &[(&str, &str)]) -> TempDir {
    let home = tempfile::tempdir().expect("a folder can be made");
    cardlab(
        home.path(),
        "start . josephus-ring go-fish --language c --lang en",
    )
    .success();
    let lab = read(home.path(), "lab.toml").replacen("id = \"\"", &format!("id = \"{id}\""), 1);
    write(
        home.path(),
        "lab.toml",
        lab.replacen("name = \"\"", "name = \"张三\"", 1),
    );
    let mut source = include_str!("../../../crates/josephus-ring/course/solution.c").to_owned();
    for (old, new) in changes {
        assert!(source.contains(old), "the solution lacks `{old}`");
        source = source.replace(old, new);
    }
    write(home.path(), "josephus-ring/main.c", source);
    home
}
