//! Keeps the crates that Rust programs need in a student's folder, for computers with no network.
//!
//! Cargo reads the unpacked crates. We read only their archives, and only if each has the checksum
//! in our own lock file, because the folder may be untrusted and a build script is not confined.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_kit::text;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::Builder;
use super::rust_libraries::{LIMITS, cargo};
use crate::Language;
use crate::folder::entries;

/// Hidden, and so neither graded nor packed.
const FOLDER: &str = ".cargo";
const ARCHIVES: &str = "archives";
const LARGEST_ARCHIVE_MIB: u64 = 20;

const CONFIG: &str = r#"# Cargo takes the libraries from .cargo/vendor. To download them instead, delete this folder.
[source.crates-io]
replace-with = "vendor"

[source.vendor]
directory = ".cargo/vendor"
"#;

/// One crate as it was published.
pub(super) struct Archive {
    /// Such as `rand-0.10.0`.
    name: String,
    bytes: Vec<u8>,
    checksum: String,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    /// `None` for a crate of the workspace.
    source: Option<String>,
    manifest_path: PathBuf,
}

impl Builder {
    /// Copies every crate that the workspace at `root` downloads into that workspace, for every
    /// platform. Returns the number of crates, or `None` if they were there already.
    pub fn vendor(&self, root: &Path) -> Result<Option<usize>, Failure> {
        let folder = root.join(FOLDER);
        if folder.join(ARCHIVES).is_dir() {
            return Ok(None);
        }
        if folder.exists() {
            let folder = folder.display();
            return Err(Failure::from(text!(
                "{folder} has settings of its own, and is left as it is; rename it and run this again",
                "{folder} 中已有别的设置，未作改动；请将其改名后重新运行",
            )));
        }
        let archives = self.download(root)?;
        let write = || {
            let draft = tempfile::tempdir_in(root)?;
            install(&archives, draft.path())?;
            let kept = draft.path().join(FOLDER).join(ARCHIVES);
            fs::create_dir(&kept)?;
            for Archive { name, bytes, .. } in &archives {
                fs::write(kept.join(format!("{name}.crate")), bytes)?;
            }
            fs::rename(draft.path().join(FOLDER), &folder)
        };
        write().map_err(|error| cannot_write(&folder, error))?;
        Ok(Some(archives.len()))
    }

    fn download(&self, root: &Path) -> Result<Vec<Archive>, Failure> {
        let run = cargo(self.tool(Language::Rust)?, root)
            .args(["metadata", "--quiet", "--format-version", "1"])
            .run(&[], &[], LIMITS)?;
        let Ok(Metadata { packages }) = serde_json::from_str(&run.stdout) else {
            let messages = run.stderr;
            return Err(Failure::from(text!(
                "cannot download the libraries; run this where there is a network, and copy the folder from there:\n{messages}",
                "无法下载所需的库；请在能联网的计算机上运行，再把文件夹复制过来：\n{messages}",
            )));
        };
        let downloaded = packages.iter().filter(|package| package.source.is_some());
        downloaded.map(|it| Archive::read(&it.archive())).collect()
    }
}

impl Package {
    /// Cargo unpacks `cache/REGISTRY/NAME.crate` into `src/REGISTRY/NAME`.
    fn archive(&self) -> PathBuf {
        let mut path = self.manifest_path.with_file_name("");
        let [name, registry, _src] = [(); 3].map(|()| {
            let last = path.file_name().unwrap_or_default().to_owned();
            path.pop();
            last
        });
        let unpacked = path.join("cache").join(registry).join(name);
        unpacked.with_added_extension("crate")
    }
}

impl Archive {
    fn read(path: &Path) -> Result<Archive, Failure> {
        if !path.is_file() {
            return Err(cannot_read(path, io::ErrorKind::NotFound));
        }
        let bytes = disk::read_at_most(path, LARGEST_ARCHIVE_MIB)?;
        let digest = Sha256::digest(&bytes);
        Ok(Archive {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            checksum: digest.iter().map(|byte| format!("{byte:02x}")).join(""),
            bytes,
        })
    }
}

/// The archives in a student's `folder` whose checksums are in the `lock` file.
pub(super) fn genuine_archives(folder: &Path, lock: &str) -> Vec<Archive> {
    let all = entries(&folder.join(FOLDER).join(ARCHIVES));
    let is_genuine = |it: &Archive| lock.contains(&format!("checksum = \"{}\"", it.checksum));
    all.flat_map(|path| Archive::read(&path))
        .filter(is_genuine)
        .collect()
}

/// Makes Cargo use these `archives`, and no network, in the workspace at `root`.
pub(super) fn install(archives: &[Archive], root: &Path) -> io::Result<()> {
    let vendor = root.join(FOLDER).join("vendor");
    fs::create_dir_all(&vendor)?;
    for archive in archives {
        tar::Archive::new(GzDecoder::new(&archive.bytes[..])).unpack(&vendor)?;
        // With no file listed, a copy whose line ends were changed still builds.
        let checksums = serde_json::json!({ "files": {}, "package": archive.checksum });
        let path = vendor.join(&archive.name).join(".cargo-checksum.json");
        fs::write(path, checksums.to_string())?;
    }
    fs::write(root.join(FOLDER).join("config.toml"), CONFIG)
}

/// Undoes [`install`].
pub(super) fn uninstall(root: &Path) -> io::Result<()> {
    match fs::remove_dir_all(root.join(FOLDER)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_that_was_changed_is_left_out() {
        // The SHA-256 of "abc", from the standard's own example.
        let lock =
            "checksum = \"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"";
        let folder = tempfile::tempdir().unwrap();
        let archives = folder.path().join(FOLDER).join(ARCHIVES);
        fs::create_dir_all(&archives).unwrap();
        fs::write(archives.join("genuine-1.0.0.crate"), "abc").unwrap();
        fs::write(archives.join("changed-1.0.0.crate"), "abd").unwrap();

        let found = genuine_archives(folder.path(), lock);
        assert!(found.iter().map(|it| &it.name).eq(["genuine-1.0.0"]));
    }
}
