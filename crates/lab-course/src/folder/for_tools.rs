//! What reports and exports need from a problem's folder.

use std::collections::BTreeMap;

use super::{ProblemFolder, ProgramFiles, programs};
use crate::{Exercise, Failure, Files};

impl ProblemFolder {
    /// The solution, or else a program that a problem bank had accepted. Grading does not rely on
    /// the second, so it may not even compile here.
    pub fn accepted_program(&self) -> Result<Option<ProgramFiles>, Failure> {
        match &self.solution {
            Some(solution) => Ok(Some(solution.clone())),
            None => programs::find(&self.files, "accepted"),
        }
    }
}

impl ProgramFiles {
    /// The text of each file, with its path inside the program's own folder if it has one.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| {
            let inside = file
                .path
                .split_once('/')
                .filter(|(folder, _)| *folder == self.name);
            (inside.map_or(&*file.path, |(_, path)| path), &*file.text)
        })
    }
}

impl Exercise {
    /// The topic as a student has it, given the `answers` of its public cases.
    pub fn as_handed_out(&self, answers: &BTreeMap<&str, &str>) -> Result<Exercise, Failure> {
        let files = Files::new(self.name(), self.handout(answers)?, BTreeMap::new());
        if self.folder().is_some() {
            return Exercise::of_folder(self.name(), files);
        }
        let mut topic = self.clone();
        topic.extra_cases = Some(ProblemFolder::new(files)?.into());
        Ok(topic)
    }
}
