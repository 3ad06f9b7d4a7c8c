//! Remembers what each report was made from, so that `pack` can tell when it is out of date.
//!
//! The files' times would not do: copying a folder changes them, and so does polishing an old report
//! in Word. They are used only for a report that we did not write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use lab_course::{Lab, Language, NOTES, disk};
use lab_report::Saved;
use serde::{Deserialize, Serialize};

use super::StudentFolder;
use super::pack::own_files;
use crate::paths::whole_path;

const FILE: &str = "reports.json";
const PICTURE_ENDINGS: [&str; 4] = ["gif", "jpeg", "jpg", "png"];

/// By the path of a file within the student's folder, the checksum of its contents.
type Checksums = BTreeMap<String, u32>;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Origin {
    /// Of the report itself, as we wrote it.
    checksum: u32,
    topics: Vec<String>,
    inputs: Checksums,
}

/// A report in a student's folder.
#[derive(Debug)]
pub(super) struct Report {
    /// Its path within the folder.
    pub(super) name: String,
    /// Whether it is exactly as we wrote it.
    pub(super) is_untouched: bool,
    /// The topics that it covers, if we wrote it.
    pub(super) topics: Option<Vec<String>>,
    /// The files that have changed since it was made.
    pub(super) changed: Vec<String>,
}

impl StudentFolder {
    /// Notes that these `reports` on these `topics` have just been written. A report that lies
    /// outside this folder leaves no trace in it.
    pub fn remember_reports(&self, reports: &[Saved], topics: &[String]) {
        let (root, mut origins) = (whole_path(&self.root), self.origins());
        let name = |report: &Path| {
            Some(disk::with_slashes(
                whole_path(report).strip_prefix(&root).ok()?,
            ))
        };
        let inside = Vec::from_iter(
            reports
                .iter()
                .filter_map(|it| Some((name(&it.path)?, &it.path))),
        );
        if inside.is_empty() {
            return;
        }
        let inputs = self.inputs(&own_files(&self.root).unwrap_or_default());
        for (name, path) in inside {
            let origin = Origin {
                checksum: checksum(path),
                topics: topics.to_vec(),
                inputs: inputs.clone(),
            };
            origins.insert(name, origin);
        }
        // The report itself is written, so it would be wrong to fail now.
        let _ = self.store(&origins);
    }

    fn store(&self, origins: &BTreeMap<String, Origin>) -> io::Result<()> {
        let path = self.own_files().join(FILE);
        fs::create_dir_all(self.own_files())?;
        disk::draft(&path, &serde_json::to_vec(origins)?)?.persist(&path)?;
        Ok(())
    }

    /// The reports among the `files` of this folder.
    pub(super) fn reports(&self, files: &[PathBuf]) -> Vec<Report> {
        let (inputs, mut origins) = (self.inputs(files), self.origins());
        let mut reports = Vec::new();
        for file in files.iter().filter(|file| is_report(file)) {
            let name = self.name_of(file);
            let origin = origins.remove(&name);
            let changed = match &origin {
                Some(origin) => {
                    let old = &origin.inputs;
                    let removed = old.keys().filter(|name| !inputs.contains_key(*name));
                    let differing = inputs.keys().filter(|&it| old.get(it) != inputs.get(it));
                    differing.chain(removed).cloned().collect()
                }
                None => {
                    let newer = files
                        .iter()
                        .filter(|it| is_source(it) && is_newer(it, file));
                    newer.map(|it| self.name_of(it)).collect()
                }
            };
            reports.push(Report {
                name,
                is_untouched: (origin.as_ref()).is_some_and(|it| it.checksum == checksum(file)),
                topics: origin.map(|it| it.topics),
                changed,
            });
        }
        reports
    }

    /// The path of `file` within this folder.
    pub(super) fn name_of(&self, file: &Path) -> String {
        disk::with_slashes(file.strip_prefix(&self.root).unwrap_or(file))
    }

    /// A record that is missing or damaged only means that we know less.
    fn origins(&self) -> BTreeMap<String, Origin> {
        let bytes = fs::read(self.own_files().join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    fn inputs(&self, files: &[PathBuf]) -> Checksums {
        let inputs = files.iter().filter(|file| is_input(file));
        inputs.map(|it| (self.name_of(it), checksum(it))).collect()
    }
}

/// The school's blank template is not a report.
fn is_report(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_template = ["template", "模板"].map(|word| name.to_lowercase().contains(word));
    lab_class::is_report(&name) && !is_template.contains(&true)
}

fn is_source(file: &Path) -> bool {
    Language::of(file).is_some()
}

/// Whether a report may show something from `file`.
fn is_input(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    let is_in = |folder| file.parent().is_some_and(|it| it.ends_with(folder));
    let is_our_figure = is_in("figures") && name.starts_with("figure-");
    is_source(file)
        || name.starts_with(NOTES)
        || [Lab::FILE, "steps.in"].contains(&&*name)
        || (file.parent()).is_some_and(|it| it.to_string_lossy().ends_with("recordings"))
        || (PICTURE_ENDINGS.iter().any(|it| ending == *it) && !is_our_figure)
}

/// Git or an editor may change the line endings of a file that nobody has edited.
fn checksum(file: &Path) -> u32 {
    let mut bytes = fs::read(file).unwrap_or_default();
    bytes.retain(|&byte| byte != b'\r');
    crc32fast::hash(&bytes)
}

/// Files that were copied together may differ by a few seconds.
fn is_newer(file: &Path, other: &Path) -> bool {
    let time = |path: &Path| path.metadata().ok()?.modified().ok();
    let lead = time(file).zip(time(other));
    lead.is_some_and(|(a, b)| a.duration_since(b).is_ok_and(|it| it.as_secs() >= 10))
}
