//! Decides which files a confined process may access.

use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::io;

use itertools::Itertools;
use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, make_bitflags, path_beneath_rules,
};

use crate::folder::entries;
use crate::process::Access;

/// What any program needs in order to start.
const LIBRARIES: [&str; 8] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/dev/random",
    "/dev/urandom",
];

/// What any compiler needs as well: a linker, an assembler and the headers.
const TOOLS: [&str; 5] = [
    "/bin",
    "/usr/bin",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/include",
];

pub(super) fn is_supported() -> bool {
    deny_all().and_then(Ruleset::create).is_ok()
}

/// Also denies the rights of later Landlock versions, if the kernel knows them. If it does not, the
/// system-call filter covers them.
fn deny_all() -> Result<Ruleset, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(ABI::V5))
}

pub(super) fn ruleset(access: &Access) -> io::Result<OwnedFd> {
    let mut readable = LIBRARIES.map(PathBuf::from).to_vec();
    readable.extend(access.readable.iter().cloned());
    let mut on_scratch =
        make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | RemoveFile});
    // A student's program may not create folders, since it could make one that we cannot empty.
    if access.is_compiler {
        readable.extend(TOOLS.map(PathBuf::from));
        on_scratch |= make_bitflags!(AccessFs::{MakeDir | RemoveDir | Refer});
    }
    let hidden = real_paths(&access.hidden);
    let readable = real_paths(&readable).into_iter();
    let readable = readable.flat_map(|path| all_but(path, &hidden));

    let on_null = make_bitflags!(AccessFs::{ReadFile | WriteFile});
    let rules = path_beneath_rules(readable, AccessFs::from_read(ABI::V1))
        .chain(path_beneath_rules([&access.scratch], on_scratch))
        .chain(path_beneath_rules(["/dev/null"], on_null));
    let ruleset = deny_all().and_then(|all| all.create()?.add_rules(rules));
    let descriptor: Option<OwnedFd> = ruleset.map_err(io::Error::other)?.into();
    descriptor.ok_or(io::ErrorKind::Unsupported.into())
}

/// Those of `paths` that exist, with every link followed.
fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let real = paths.iter().filter_map(|path| path.canonicalize().ok());
    real.unique().collect()
}

/// Paths that together cover `path` and nothing that is `hidden`. Landlock cannot take a right
/// away, so a folder with a hidden file in it is granted entry by entry.
fn all_but(path: PathBuf, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        return vec![path];
    }
    if hidden.contains(&path) {
        return Vec::new();
    }
    // Skip symbolic links, since a rule for a link would grant access to its target.
    let entries = entries(&path).filter(|entry| !entry.is_symlink());
    entries.flat_map(|entry| all_but(entry, hidden)).collect()
}
