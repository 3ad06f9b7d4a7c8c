//! Runs Cargo to build the programs of a release.

use std::fs;
use std::path::{Path, PathBuf};

use lab_course::Failure;
use lab_course::disk::{self, cannot_write};
use lab_kit::text;

use crate::edition::Edition;
use crate::repository::cargo::{self, Built};
use crate::{Entry, FILES};

pub(super) fn programs(
    root: &Path,
    topics: &[Entry],
    edition: Edition,
    target: &str,
) -> Result<Built, Failure> {
    let mut cargo =
        cargo::release_build(root, topics.iter().map(|topic| topic.name).chain(["xtask"]));
    // Naming the target keeps the flags below away from build scripts and procedural macros.
    cargo.args(["--target", target]);
    // Link statically, since a lab computer may have an old glibc or no Visual C++ runtime. macOS
    // does not allow static linking.
    if !target.contains("apple") {
        let flags = format!("target.{target}.rustflags=['-Ctarget-feature=+crt-static']");
        cargo.args(["--config", &flags]);
    }

    let copy = disk::scratch()?;
    if edition == Edition::Student {
        write_student_files(topics, copy.path())?;
        cargo.env("CARDLAB_STUDENT_FILES", copy.path());
    }
    cargo::run(cargo).ok_or_else(|| {
        Failure::from(text!(
            "Cargo could not build for {target}",
            "Cargo 未能为 {target} 平台完成编译"
        ))
    })
}

/// Writes what `build.rs` is to embed: the complete libraries, and the topics without solutions.
fn write_student_files(topics: &[Entry], folder: &Path) -> Result<(), Failure> {
    let write = |path: PathBuf, bytes: &[u8]| {
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|error| cannot_write(&path, error))
    };
    for (path, bytes) in FILES {
        if lab_course::is_of_the_libraries(path) {
            write(folder.join(path), bytes)?;
        }
    }
    for topic in topics {
        for (path, bytes) in topic.exercise()?.files_for_students()? {
            write(folder.join("crates").join(topic.name).join(path), &bytes)?;
        }
    }
    Ok(())
}
