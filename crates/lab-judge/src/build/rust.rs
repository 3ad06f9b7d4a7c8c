//! Building Rust with `rustc` alone. Cargo would run a build script, and obey a configuration.

use std::env::consts::EXE_SUFFIX;

use itertools::Itertools;

use super::rust_libraries::Libraries;
use super::{Built, Unbuilt, Workshop};
use crate::source::code;
use crate::{Language, Source, regex};

const LIBRARY_ROOT: &str = "src/lib.rs";

pub(super) fn needs_libraries(source: &Source) -> bool {
    source.language() == Language::Rust
        && source
            .files
            .iter()
            .any(|file| code::names(&file.bare()).any(|name| Libraries::NAMES.contains(&name.text)))
}

pub(super) fn build(
    workshop: Workshop<'_>,
    source: &Source,
    example: &str,
) -> Result<Built, Unbuilt> {
    let rustc = workshop.builder.tool(Language::Rust)?;
    let libraries = needs_libraries(source).then(|| workshop.builder.libraries());
    let libraries = libraries.transpose()?;
    for file in &source.files {
        workshop.write(&file.name, &file.text)?;
    }
    // A copy of our crate includes this file, and gets ours instead of its own.
    workshop.write("tests/cases/example.in", example)?;

    let executable = format!("program{EXE_SUFFIX}");
    let compile = |edition: &str| -> Result<(), Unbuilt> {
        let run = |own_args: &[String]| {
            let mut args = [
                "--edition",
                edition,
                "--cap-lints",
                "allow",
                "-Cstrip=debuginfo",
            ]
            .map(String::from)
            .to_vec();
            args.extend(libraries.iter().flat_map(|libraries| libraries.args()));
            args.extend_from_slice(own_args);
            workshop.compile(rustc, &args, libraries.map(Libraries::folder))
        };
        let entry = format!("./{}", source.entry().name);
        let mut args = [&entry, "--crate-name=program", "-o", &executable]
            .map(String::from)
            .to_vec();
        if source.files.iter().any(|file| file.name == LIBRARY_ROOT) {
            run(&[LIBRARY_ROOT, "--crate-type=lib", "--crate-name=own"].map(String::from))?;
            let names = library_names(source).into_iter();
            args.extend(names.map(|name| format!("--extern={name}=libown.rlib")));
        }
        run(&args)
    };
    // Only Cargo.toml says which edition the student meant.
    match compile("2024") {
        Err(Unbuilt::Rejected(said)) if said.messages.is_some() && compile("2021").is_ok() => {}
        result => result?,
    }
    let program = workshop.executable(&executable)?;
    workshop.finish(program, rustc, Vec::new())
}

/// What `main.rs` may be calling the crate's library: whatever starts a path and is not known to
/// be something else. A module of the same name still comes first.
fn library_names(source: &Source) -> Vec<String> {
    let bare = source.entry().bare();
    let starts = regex!(r"(?:^|[^:\w])([a-z][a-z0-9_]*)::").captures_iter(&bare);
    let known = regex!(r"^(?:[iuf]\d+|[iu]size|bool|char|str|std|core|alloc|crate|self|super)$");
    let names = starts.map(|found| found[1].to_owned());
    let is_unknown = |name: &String| !known.is_match(name) && !Libraries::NAMES.contains(&&**name);
    names.filter(is_unknown).unique().collect()
}
