//! Reads saved results back, for the commands that come after `grade`.

use std::path::Path;

use lab_course::disk::{self, cannot_read};
use lab_course::{Failure, TextFile};
use lab_judge::Remark;
use lab_kit::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::Gradebook;
use crate::gradebook::{FORMAT, Student, Ungraded};

/// Holds what the pages need and `grades.json` does not promise, so its format may change.
pub(super) const DETAILS: &str = ".cardlab-details.json";

/// The parts of a [`Student`] that are not in `grades.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct Details {
    handle: String,
    chosen: Vec<String>,
    /// Each with its `is_about_another`.
    ungraded: Vec<(Ungraded, bool)>,
    /// For each topic.
    remarks: Vec<Vec<Remark>>,
}

impl Details {
    pub(super) fn of(student: &Student) -> Details {
        let with_doubt = |it: &Ungraded| (it.clone(), it.is_about_another);
        Details {
            handle: student.handle.clone(),
            chosen: student.chosen.clone(),
            ungraded: student.ungraded.iter().map(with_doubt).collect(),
            remarks: student.topics.iter().map(|it| it.remarks.clone()).collect(),
        }
    }

    fn belong_to(&self, student: &Student) -> bool {
        self.handle == student.handle && self.remarks.len() == student.topics.len()
    }

    fn add_to(self, student: &mut Student) {
        student.chosen = self.chosen;
        for (mut ungraded, is_about_another) in self.ungraded {
            ungraded.is_about_another = is_about_another;
            student.ungraded.push(ungraded);
        }
        for (mark, remarks) in student.topics.iter_mut().zip(self.remarks) {
            mark.remarks = remarks;
        }
    }
}

impl Gradebook {
    /// Reads the `grades.json` in `folder`, which any release may have written.
    pub fn read(folder: &Path) -> Result<Gradebook, Failure> {
        let (path, shown) = (folder.join("grades.json"), folder.display());
        if !path.is_file() {
            return Err(Failure::from(text!(
                "{shown} has no grades.json; run `grade` first, or name its results with --grades",
                "{shown} 中没有 grades.json；请先运行 grade，或用 --grades 指定成绩文件夹",
            )));
        }
        let gradebook: Gradebook = read_json(&path)?;
        let has_each_topic = |student: &Student| student.topics.len() == gradebook.topics.len();
        match gradebook.format == FORMAT && gradebook.students.iter().all(has_each_topic) {
            true => Ok(gradebook),
            false => Err(Gradebook::outdated(folder)),
        }
    }

    /// Adds what is needed to compute the totals and to write the pages again.
    pub fn with_details(mut self, folder: &Path) -> Result<Gradebook, Failure> {
        let outdated = || Gradebook::outdated(folder);
        let all: Vec<Details> = read_json(&folder.join(DETAILS)).map_err(|_| outdated())?;
        let mut pairs = all.iter().zip(&self.students);
        if all.len() != self.students.len() || !pairs.all(|(own, student)| own.belong_to(student)) {
            return Err(outdated());
        }
        for (details, student) in all.into_iter().zip(&mut self.students) {
            details.add_to(student);
        }
        Ok(self)
    }

    /// The failure for results that this version cannot go on with.
    pub fn outdated(folder: &Path) -> Failure {
        let folder = folder.display();
        Failure::from(text!(
            "the results in {folder} are incomplete, or come from another version of cardlab; run \
             `grade` again, which keeps the marks that you have entered",
            "{folder} 中的成绩不完整，或由其他版本的 cardlab 生成；请重新运行 grade，已录入的分数不受影响",
        ))
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Failure> {
    let bytes = std::fs::read(path).map_err(|error| cannot_read(path, error))?;
    serde_json::from_str(&disk::as_text(&bytes)).map_err(|error| cannot_read(path, error))
}

/// The files in `folder`, which is a part of the results' tree of sources, sorted by name. A file
/// that cannot be read is left out.
pub fn read_sources(folder: &Path) -> Vec<TextFile> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let files = entries.flatten().filter(|it| it.file_type().is_file());
    let read = |entry: walkdir::DirEntry| {
        let path = disk::with_slashes(entry.path().strip_prefix(folder).ok()?);
        let text = disk::as_text(&std::fs::read(entry.path()).ok()?);
        Some(TextFile { path, text })
    };
    files.filter_map(read).collect()
}
