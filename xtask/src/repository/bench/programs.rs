//! The programs that are measured: the exercises, our baselines, and other people's programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use itertools::Itertools;
use lab_course::{Failure, disk};
use lab_kit::text;
use tempfile::TempDir;

use crate::repository::cargo;

pub(super) struct Programs<'a> {
    root: &'a Path,
    exercises: Vec<PathBuf>,
    pub(super) scratch: TempDir,
}

impl<'a> Programs<'a> {
    /// Builds each exercise as its own program, since that is what a student runs.
    pub(super) fn build<'b>(
        root: &'a Path,
        topics: impl IntoIterator<Item = &'b str>,
    ) -> Result<Programs<'a>, Failure> {
        let built = cargo::run(cargo::release_build(root, topics.into_iter().unique()));
        let built = built.ok_or(text!(
            "Cargo could not build the exercises",
            "Cargo 未能编译各题的程序"
        ))?;
        Ok(Programs {
            root,
            exercises: built.programs,
            scratch: disk::scratch()?,
        })
    }

    pub(super) fn exercise(&self, topic: &str) -> &Path {
        let is_named = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == topic);
        self.exercises.iter().find(is_named).expect("it was built")
    }

    /// Compiles the C or C++ `file` of a topic. `None` if there is no compiler.
    pub(super) fn baseline(&self, topic: &str, file: &str) -> Result<Option<PathBuf>, Failure> {
        compile(
            &self.root.join("crates").join(topic).join(file),
            self.scratch.path(),
        )
    }
}

/// Compiles a C or C++ file at `-O2` into `folder`. `None` if there is no compiler.
pub(super) fn compile(source: &Path, folder: &Path) -> Result<Option<PathBuf>, Failure> {
    let is_c = source.extension().is_some_and(|extension| extension == "c");
    let compiler = if is_c { "gcc" } else { "g++" };
    let name = source.file_name().unwrap_or_default();
    let executable = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    let mut command = Command::new(compiler);
    match command
        .arg("-O2")
        .arg(source)
        .arg("-o")
        .arg(&executable)
        .status()
    {
        Ok(status) if status.success() => Ok(Some(executable)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        _ => {
            let source = source.display();
            Err(text!(
                "{compiler} could not compile {source}",
                "{compiler} 未能编译 {source}"
            )
            .into())
        }
    }
}

/// Checks the path of another person's program now, before minutes are spent on measuring.
pub(super) fn peer(path: &Path) -> Result<PathBuf, Failure> {
    let found = std::path::absolute(path).ok().filter(|path| path.is_file());
    let path = path.display();
    found.ok_or_else(|| text!("there is no program at {path}", "找不到程序 {path}").into())
}
