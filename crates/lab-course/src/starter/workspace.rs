//! The Cargo workspace round a student's Rust crates, made from our own manifests.

use lab_kit::cli::Failure;
use toml::{Table, Value};

use super::cut_sources;
use crate::{Files, TextFile};

const LIBRARIES: [&str; 2] = ["lab-cards", "lab-kit"];

/// The files that every Rust starter needs beside it, out of `all` those of our workspace.
pub fn rust_workspace(all: &[(&str, &[u8])]) -> Result<Vec<TextFile>, Failure> {
    let root = Files::under("", all);
    let ours: Table = root.toml("Cargo.toml")?;
    let (mut files, mut dependencies) = (Vec::new(), Table::new());
    for name in LIBRARIES {
        let library = Files::under(&format!("crates/{name}"), all);
        let mut manifest = bare_manifest(&library)?;
        for (used, _) in manifest["dependencies"].as_table().into_iter().flatten() {
            dependencies.insert(
                used.clone(),
                ours["workspace"]["dependencies"][used].clone(),
            );
        }
        // Their tests need what we have left out.
        manifest.insert(
            "lib".into(),
            toml::toml! { test = false doctest = false }.into(),
        );
        let (sources, _) = cut_sources(&library, |_| None)?;
        let own = sources
            .into_iter()
            .chain([TextFile::new("Cargo.toml", manifest.to_string())]);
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
    // So that the libraries are the very versions that were tested. Cargo drops the others.
    files.push(TextFile::new("Cargo.lock", root.text("Cargo.lock")?.text));
    Ok(files)
}

/// The manifest of a topic's starter.
pub(super) fn crate_manifest(files: &Files) -> Result<String, Failure> {
    let text = files.text("Cargo.toml")?.text;
    let is_kept = |section: &&str| {
        !section.starts_with("[dev-dependencies]") && !section.starts_with("[[test]]")
    };
    let sections: Vec<&str> = text.split("\n\n").filter(is_kept).collect();
    Ok(sections.join("\n\n").trim_end().to_owned() + "\n")
}

/// A library's manifest without what only our own tests use.
fn bare_manifest(files: &Files) -> Result<Table, Failure> {
    let mut manifest: Table = files.toml("Cargo.toml")?;
    manifest.retain(|key, _| ["package", "lints", "dependencies"].contains(&key));
    if let Some(Value::Table(dependencies)) = manifest.get_mut("dependencies") {
        dependencies.retain(|_, dependency| dependency.get("optional").is_none());
    }
    Ok(manifest)
}
