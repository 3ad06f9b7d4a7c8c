//! Compiles the run-time that a checked build is linked with. Its source is in `runtime/`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::build::job::write;
use crate::build::toolchain::Tool;
use crate::build::{BuildJob, Unbuilt, cannot_prepare};

pub(super) const OBJECT: &str = "runtime.o";

macro_rules! file {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../runtime/", $name)))
    };
}

const FILES: &[(&str, &str)] = &[
    file!("runtime.h"),
    file!("record.c"),
    file!("heap.c"),
    file!("calls.c"),
    file!("access.c"),
    file!("variables.c"),
    file!("leaks.c"),
    file!("library.c"),
    file!("system.c"),
    file!("structure.c"),
];

const OPTIONS: &str = "-xc -std=gnu11 -O1 -w -fno-builtin -fno-omit-frame-pointer -D_GNU_SOURCE \
    -U_FORTIFY_SOURCE -D__USE_MINGW_ANSI_STDIO=0 -c runtime/runtime.c";

/// The linker's option that sends each call of X to the run-time's `__wrap_X`.
pub(super) fn wrapping_option() -> String {
    let mentions = FILES
        .iter()
        .flat_map(|(_, text)| text.split("__wrap_").skip(1));
    let names = mentions.filter_map(|rest| Some(rest.split_once('(')?.0));
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let options = names.filter(is_name).unique();
    format!("-Wl,{}", options.map(|it| format!("--wrap={it}")).join(","))
}

/// Puts [`OBJECT`] into the job's folder. It is compiled once, and then comes from the cache.
pub(super) fn provide(job: &BuildJob, tool: &Tool) -> Result<(), Unbuilt> {
    let mut hasher = DefaultHasher::new();
    (FILES, OPTIONS, &tool.path, &tool.version).hash(&mut hasher);
    let cache = &job.settings().cache;
    let cached = cache.join(format!("runtime-{:016x}.o", hasher.finish()));
    if let Ok(object) = fs::read(&cached) {
        return Ok(write(&job.path(OBJECT), &object)?);
    }

    // As one unit, the compiler can inline the code that runs at every step.
    let mut unit = String::new();
    for (name, text) in FILES {
        job.write(&format!("runtime/{name}"), text)?;
        unit += &format!("#include \"{name}\"\n");
    }
    job.write("runtime/runtime.c", &unit)?;
    let args = OPTIONS.split_whitespace().map(String::from).collect_vec();
    job.compile(tool, &args, None)?;

    let object = fs::read(job.path(OBJECT)).map_err(cannot_prepare)?;
    let keep = || {
        fs::create_dir_all(cache)?;
        // Another process must never see half of the file.
        let mut draft = NamedTempFile::new_in(cache)?;
        draft.write_all(&object)?;
        draft.persist(&cached).map_err(|failure| failure.error)
    };
    // If this fails, the next build only takes longer.
    let _ = keep();
    Ok(())
}
