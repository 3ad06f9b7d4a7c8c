//! Which of each topic's files go into the students' edition of `cardlab`.

use lab_kit::suite::Folder;

use crate::starter::{GUIDE, RELEASED, TRANSLATION, without_solution};
use crate::{Exercise, Failure};

/// Only listed files are included, so a new kind of file stays secret until someone adds it here.
const FILES: [&str; 6] = [
    "Cargo.toml",
    "README.md",
    "README.zh-CN.md",
    "course/figures.toml",
    "course/starter.toml",
    "course/topic.toml",
];

/// These go in too, if the topic has them.
const OPTIONAL_FILES: [&str; 3] = [GUIDE, RELEASED, TRANSLATION];

/// The extensions of inputs and snapshots.
const TEST_DATA: [&str; 3] = [".args", ".in", ".snap"];

impl Exercise {
    /// The files that students get. They give the same starters, hints and cases as the full set,
    /// but contain no solution and none of the report's prose. Paths start at the crate's root.
    pub fn files_for_students(&self) -> Result<Vec<(String, Vec<u8>)>, Failure> {
        let mut tests = self.files.file_names("tests");
        tests.retain(|name| TEST_DATA.iter().any(|ending| name.ends_with(ending)));
        let tests = tests.iter().map(|name| format!("tests/{name}"));

        let mut all = Vec::new();
        let optional = OPTIONAL_FILES.into_iter().filter(|it| self.files.has(it));
        let listed = FILES.into_iter().chain(optional).map(String::from);
        for path in listed.chain(tests) {
            let bytes = self.files.bytes(&path)?.to_vec();
            all.push((path, bytes));
        }
        let sources = without_solution(&self.files)?.into_iter();
        all.extend(sources.map(|file| (file.path, file.text.into_bytes())));
        Ok(all)
    }
}
