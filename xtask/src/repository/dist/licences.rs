//! The notices that the libraries' licences ask to be passed on with a program.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_read};
use lab_export::File;
use walkdir::WalkDir;

const NAMES: [&str; 4] = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];

/// One file that has each distinct notice once, under the names of the `libraries` that use it.
pub(super) fn of(libraries: &[PathBuf]) -> Result<File, Failure> {
    let mut owners = BTreeMap::<String, Vec<String>>::new();
    for library in libraries.iter().sorted().dedup() {
        let name = library.file_name().unwrap_or_default().display();
        for notice in notices(library).map_err(|error| cannot_read(library, error))? {
            owners.entry(notice).or_default().push(name.to_string());
        }
    }
    let rule = "=".repeat(80);
    let mut sections = owners
        .iter()
        .map(|(notice, names)| format!("{rule}\n{}\n{rule}\n\n{notice}\n", names.join("\n")));
    Ok(File::new("LICENSE-THIRD-PARTY", sections.join("\n")))
}

/// For a crate with no licence file, the licence named in its manifest is used.
fn notices(library: &Path) -> std::io::Result<Vec<String>> {
    let mut notices = Vec::new();
    // A crate may hold another project's code with its own licence, as tree-sitter does.
    let inner = WalkDir::new(library.join("src")).sort_by_file_name();
    let own = WalkDir::new(library).max_depth(1).sort_by_file_name();
    for entry in own.into_iter().chain(inner.into_iter().flatten().map(Ok)) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_notice = NAMES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".RS");
        if entry.path().is_file() && is_notice {
            notices.push(disk::as_text(&fs::read(entry.path())?).trim().to_owned());
        }
    }
    if notices.is_empty() {
        let manifest = fs::read_to_string(library.join("Cargo.toml"))?;
        let terms = manifest.lines().filter(|line| line.starts_with("license"));
        notices.extend(terms.map(str::to_owned));
    }
    Ok(notices)
}
