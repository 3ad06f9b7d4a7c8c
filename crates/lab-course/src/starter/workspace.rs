//! The Cargo workspace around a student's Rust crates, made from our own manifests.

use itertools::Itertools;
use lab_kit::suite::Folder;
use toml::Table;

use super::cut_sources;
use crate::{Failure, Files, TextFile};

const LIBRARIES: [&str; 2] = ["lab-cards", "lab-kit"];

/// Whether [`rust_workspace`] may need the file at this `path` of our workspace.
pub fn is_of_the_libraries(path: &str) -> bool {
    let is_in = |name: &&str| path.starts_with(&format!("crates/{name}/"));
    path.starts_with("Cargo.") || LIBRARIES.iter().any(is_in)
}

/// Returns the files that every Rust starter needs beside it. `all` is our own workspace.
pub fn rust_workspace(all: &[(&str, &[u8])]) -> Result<Vec<TextFile>, Failure> {
    workspace(all, |library| Ok(cut_sources(library, |_| None)?.0))
}

/// The same as [`rust_workspace`], but nothing is cut out of the libraries' source. The judge
/// builds these, so that it can also grade a whole topic crate, or a folder from an older release.
pub fn uncut_rust_workspace(all: &[(&str, &[u8])]) -> Result<Vec<TextFile>, Failure> {
    workspace(all, |library| {
        let paths = library.file_names("src").into_iter();
        let read = |path: String| Ok(TextFile::new(&path, library.text(&path)?.text));
        paths.map(|name| read(format!("src/{name}"))).collect()
    })
}

fn workspace(
    all: &[(&str, &[u8])],
    sources_of: impl Fn(&Files) -> Result<Vec<TextFile>, Failure>,
) -> Result<Vec<TextFile>, Failure> {
    let root = Files::under("", all);
    let ours: Table = root.toml("Cargo.toml")?;
    let (mut files, mut dependencies) = (Vec::new(), Table::new());
    for name in LIBRARIES {
        let library = Files::under(&format!("crates/{name}"), all);
        // The libraries' tests need dependencies that have been left out.
        let manifest = bare_manifest(&library)? + "\n[lib]\ntest = false\ndoctest = false\n";
        let parsed: Table = manifest.parse().expect("whole sections were taken out");
        for (used, _) in parsed["dependencies"].as_table().into_iter().flatten() {
            dependencies.insert(
                used.clone(),
                ours["workspace"]["dependencies"][used].clone(),
            );
        }
        let own = sources_of(&library)?
            .into_iter()
            .chain([TextFile::new("Cargo.toml", manifest)]);
        files.extend(own.map(|file| TextFile::new(format!("lib/{name}/{}", file.path), file.text)));
    }
    for name in LIBRARIES {
        let path = format!("lib/{name}");
        dependencies.insert(name.into(), toml::toml! { path = path }.into());
    }

    let lines = |table: &Table| {
        table
            .iter()
            .map(|(key, value)| format!("{key} = {value}\n"))
            .collect::<String>()
    };
    let package = ours["workspace"]["package"]
        .as_table()
        .map(lines)
        .unwrap_or_default();
    let manifest = include_str!("../../templates/starter/Cargo.toml.txt")
        .replace("{package}\n", &package)
        .replace("{dependencies}\n", &lines(&dependencies));
    files.push(TextFile::new("Cargo.toml", manifest));
    // With our lock file, a student gets the same versions of the libraries that were tested.
    let lock = without_the_tools(&root.text("Cargo.lock")?.text);
    files.push(TextFile::new("Cargo.lock", lock));
    Ok(files)
}

/// Our `lock` file with only the packages that the two libraries depend on, directly or not.
fn without_the_tools(lock: &str) -> String {
    const HEADING: &str = "[[package]]\n";
    // A package's section begins with `name = "syn"`.
    let is_wanted = |package: &str, names: &[&str]| {
        (package.split('"').nth(1)).is_some_and(|name| names.contains(&name))
    };
    let (mut names, mut next) = (LIBRARIES.to_vec(), 0);
    let mut sections = lock.split(HEADING);
    let (header, mut packages) = (sections.next(), sections.collect_vec());
    while next < names.len() {
        let found = packages.iter().filter(|it| is_wanted(it, &names[next..]));
        let lines = found.flat_map(|package| package.lines()).collect_vec();
        // A dependency has a line of its own, such as ` "syn 2.0.1",`.
        let used = lines
            .into_iter()
            .filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next());
        next = names.len();
        names = names.into_iter().chain(used).unique().collect();
    }
    packages.retain(|package| is_wanted(package, &names));
    header.into_iter().chain(packages).join(HEADING)
}

/// The manifest of a crate that needs no library, for the problem called `name`.
pub(super) fn plain_manifest(name: &str) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let package = match name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed) {
        true => name.to_owned(),
        false => format!("problem-{:08x}", crc32fast::hash(name.as_bytes())),
    };
    format!(
        "[package]\nname = \"{package}\"\nedition.workspace = true\n\n[lints]\nworkspace = true\n"
    )
}

/// A crate's manifest without what only our own tests use.
pub(super) fn bare_manifest(files: &Files) -> Result<String, Failure> {
    let is_for_tests = |section: &&str| {
        let starts = ["[dev-dependencies]", "[features]", "[[test]]"];
        starts.iter().any(|start| section.starts_with(start)) || section.contains("optional = true")
    };
    let text = files.text("Cargo.toml")?.text;
    let mut sections = text.trim_end().split("\n\n").filter(|it| !is_for_tests(it));
    Ok(sections.join("\n\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_students_lock_file_has_none_of_the_tools_packages() {
        let lock = without_the_tools(include_str!("../../../../Cargo.lock"));
        let lock: Table = lock.parse().unwrap();
        let packages = lock["package"].as_array().unwrap();
        let has = |name| packages.iter().any(|it| it["name"].as_str() == Some(name));
        assert!(has("lab-kit") && has("clap") && has("clap_builder"));
        assert!(!has("lab-judge") && !has("tree-sitter"));
    }
}
