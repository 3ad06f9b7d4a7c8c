//! Builds Rust with `rustc` alone. Cargo would run the student's build script and obey their
//! configuration.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use itertools::Itertools;

use super::build_folder::INCREMENTAL;
use super::rust_libraries::Libraries;
use super::{BuildJob, Built, Rejection, Unbuilt};
use crate::{Language, Source, regex};

const LIBRARY_ROOT: &str = "src/lib.rs";

pub(super) fn needs_libraries(source: &Source) -> bool {
    source.language() == Language::Rust
        && (source.files.iter()).any(|file| Libraries::NAMES.iter().any(|it| file.mentions(it)))
}

pub(super) fn build(job: BuildJob<'_>, source: &Source, example: &str) -> Result<Built, Unbuilt> {
    let entry = format!("./{}", source.entry().name);
    let mut program = vec![entry, "--crate-name=program".to_owned(), output()];
    if source.files.iter().all(|file| file.name != LIBRARY_ROOT) {
        return build_in_steps(job, source, example, &[program]);
    }
    let names = library_names(source).into_iter();
    program.extend(names.map(|name| format!("--extern={name}=libown.rlib")));
    let library = [LIBRARY_ROOT, "--crate-type=lib", "--crate-name=own"].map(String::from);
    build_in_steps(job, source, example, &[library.to_vec(), program])
}

/// The unit tests of a crate's library.
pub(super) fn build_tests(
    job: BuildJob<'_>,
    source: &Source,
    example: &str,
) -> Result<Built, Unbuilt> {
    let args = vec![LIBRARY_ROOT.to_owned(), "--test".to_owned(), output()];
    build_in_steps(job, source, example, &[args])
}

/// Each of the `steps` is the arguments of one run of `rustc`.
fn build_in_steps(
    job: BuildJob<'_>,
    source: &Source,
    example: &str,
    steps: &[Vec<String>],
) -> Result<Built, Unbuilt> {
    let rustc = job.builder.tool(Language::Rust)?;
    let libraries = needs_libraries(source).then(|| job.builder.libraries());
    let libraries = libraries.transpose()?;
    for file in &source.files {
        job.write(&file.name, &file.text)?;
    }
    // A copy of our crate includes this file, and gets ours instead of its own.
    job.write("tests/cases/example.in", example)?;

    let compile = |edition: &str| {
        steps.iter().try_for_each(|step| {
            let mut args = vec![format!("--edition={edition}")];
            args.extend(["--cap-lints=allow", "-Cstrip=symbols"].map(String::from));
            args.extend(job.limits.is_optimised.then(|| "-O".to_owned()));
            if job.is_kept() {
                args.push(format!("-Cincremental={INCREMENTAL}"));
                // That alone would cut a small crate into so many pieces that their files cost time.
                args.push("-Ccodegen-units=16".to_owned());
            }
            args.extend(libraries.iter().flat_map(|libraries| libraries.args()));
            args.extend_from_slice(step);
            job.compile(rustc, &args, libraries.map(Libraries::folder))
        })
    };
    let mut result = compile("2024");
    // An error that points at no line may come from the incremental data, and not from the source.
    let is_in_source = |said: &Rejection| said.errors().is_some_and(|it| it.contains("--> "));
    if result.is_err()
        && !job.settings().interrupt.is_raised()
        && !matches!(&result, Err(Unbuilt::Rejected(said)) if is_in_source(said))
        && fs::remove_dir_all(job.path(INCREMENTAL)).is_ok()
    {
        result = compile("2024");
    }
    // Only Cargo.toml says which edition the student meant.
    match result {
        Err(Unbuilt::Rejected(said)) if said.errors().is_some() => match compile("2021") {
            Err(Unbuilt::Rejected(_)) => return Err(Unbuilt::Rejected(said)),
            result => result?,
        },
        result => result?,
    }
    let program = job.executable(&executable())?;
    job.finish(program, rustc, Vec::new())
}

fn executable() -> String {
    format!("program{EXE_SUFFIX}")
}

fn output() -> String {
    format!("--emit=link={}", executable())
}

/// The names that `main.rs` may be using for the crate's library: any name that starts a path and
/// is not known to be something else. A module of the same name still takes priority.
fn library_names(source: &Source) -> Vec<String> {
    let syntax = source.entry().syntax();
    let starts = syntax.words().filter(|word| {
        let is_lower_case = regex!("^[a-z][a-z0-9_]*$").is_match(word.text());
        word.is_before(&["::"]) && !word.is_after(&["::"]) && is_lower_case
    });
    let known = regex!(r"^(?:[iuf]\d+|[iu]size|bool|char|str|std|core|alloc|crate|self|super)$");
    let names = starts.map(|word| word.text().to_owned());
    let is_unknown = |name: &String| !known.is_match(name) && !Libraries::NAMES.contains(&&**name);
    names.filter(is_unknown).unique().collect()
}
